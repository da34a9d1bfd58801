/** From a text of our own to what the referee does with it. */
import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { plan } from "../../engine/planning/first-plan.js";
import { harm, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { Then } from "../../../src/engine/model/build.js";
import { hero, monster, power } from "../../support/creatures.js";
import { activity, feature, profileOf, saving, spending, unreadIn, utility, weapon } from "./sheet.js";

const blow = power("blow", [{ outcomes: [Then.damage(harm("1d100"))] }]);

/** The brute, which must be read whole, beside a hero who deals as much damage as its one die shows. */
function tableWith(items, more, stats) {
  const profile = profileOf(items, more);
  expect(unreadIn(profile)).toEqual({});
  const table = new ScriptedTable(
    [monster("a", [1, 1], profile), hero("b", [2, 1], { actions: [blow], ...stats })],
    more,
  );
  return { table, keys: profile.actions.map(({ key }) => key) };
}

describe("a mythic monster", () => {
  const secondWind = feature(
    "Second Skin (Mythic Trait)",
    "If the brute is reduced to 0 hit points, it doesn't die or fall unconscious. Instead, it regains 25 hit points. " +
      "In addition, the brute can now use the options in the Mythic Actions section for 1 hour.",
    [utility("special", spending("itemUses"))],
    { uses: { max: 1, value: 1 } },
  );
  const bolt = feature(
    "Bolt",
    "One creature within 30 feet must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage.",
    [saving("dex", 12, { cost: "mythic", damage: [["2d6", "fire"]], onSave: "none" })],
  );

  it("rises once, and has its mythic actions only from then on", () => {
    const { table, keys } = tableWith([secondWind, bolt], { legendary: 3 });
    const step = { type: "action", key: keys[0], id: "bolt", cost: "legendary", targets: ["b"] };
    const isOpen = () => checkStep(table.state, "a", step, freshBudget("legendary")) === undefined;
    expect(isOpen()).toBe(false);
    table.use("b", "blow", ["a"], [60]);
    expect([table.of("a").hp, isOpen()]).toEqual([25, true]);
    table.use("b", "blow", ["a"], [60]);
    expect(table.of("a").dead).toBe(true);
  });
});
