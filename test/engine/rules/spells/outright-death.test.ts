import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../../src/engine/planning/explorer.js";
import { fight, hero, monster, power } from "../../../support/creatures.js";
import { harm, save, ScriptedTable, trait } from "../procedure/scripted-table.js";
import { cast, EDITIONS } from "./support.js";
import { fortitude, rising } from "../../../../src/engine/model/idioms.js";
import { Save, Then } from "../../../../src/engine/model/build.js";

const CHARACTER = { character: true, maxHp: 150 };
const TROLL = { maxHp: 150, traits: [trait("regeneration", { modifiers: [...rising()] })] };

function after(action, stats, hp, dice = [], rules = "2014") {
  const table = new ScriptedTable([monster("a", [1, 1], { actions: [action] }), hero("b", [4, 1], stats, { hp })], {
    rules,
  });
  table.use("a", action.key, ["b"], dice);
  return table.of("b");
}

describe.each(EDITIONS)("death outright (%s)", (rules) => {
  const word = cast(
    "power-word-kill",
    rules === "2024" ? { outcomes: [Then.damage(harm("120", "psychic"))] } : undefined,
    {
      rules,
      level: 9,
    },
  );
  const ray = cast(
    "disintegrate",
    { test: Save.of(save("dex", 15)), outcomes: [Then.damage(harm("50", "force"))] },
    { rules, level: 6 },
  );

  it.each([
    ["a character on 100 HP", CHARACTER, 100],
    ["a dying character", CHARACTER, 0],
    ["a troll", TROLL, 84],
  ])("comes to %s by Power Word Kill", (_, stats, hp) => {
    expect(after(word, stats, hp, [], rules)).toMatchObject({ hp: 0, dead: true });
  });

  it.each([
    [50, 1, { hp: 0, dead: true }],
    [51, 1, { hp: 1, dead: false }],
    [50, 15, { hp: 50, dead: false }],
    [0, 1, { hp: 0, dead: true }],
  ])("by 50 of Disintegrate, on %i HP with a save of %i, leaves %j", (hp, die, result) => {
    expect(after(ray, CHARACTER, hp, [die], rules)).toMatchObject(result);
  });

  it("is certain in the plan's odds too, whatever lets the target hold on against damage", () => {
    const zombie = hero("b", [4, 1], { traits: [trait("undead", { modifiers: [fortitude()] })] }, { hp: 2 });
    const { steps } = exploreTurn(fight([monster("a", [1, 1], { actions: [word] }), zombie], { rules }), "a").bestPath;
    expect(steps.find(({ id }) => id === word.id).odds[0].dropChance).toBe(1);
  });
});

describe("what only drops a character", () => {
  it("leaves it dying", () => {
    expect(after(power("glare", [{ outcomes: [{ kind: "drop" }] }]), CHARACTER, 20)).toMatchObject({
      hp: 0,
      dead: false,
    });
    const word = cast(
      "power-word-kill",
      { outcomes: [Then.damage(harm("120", "psychic"))] },
      { rules: "2024", level: 9 },
    );
    expect(after(word, CHARACTER, 101, [], "2024")).toMatchObject({ hp: 0, dead: false });
  });
});
