/** From a text of our own to what the referee does with it. */
import { describe, expect, it } from "vitest";
import { freshBudget } from "../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../src/engine/rules/targeting/legality.js";
import { plan } from "../../engine/planning/first-plan.js";
import { harm, ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { Then } from "../../../src/engine/model/build.js";
import { hero, monster, power, weapon as heldWeapon } from "../../support/creatures.js";
import { activity, feature, profileOf, saving, spending, unreadIn, utility, weapon } from "./sheet.js";

const blow = power("blow", [{ outcomes: [Then.damage(harm("1d100"))] }]);
const club = heldWeapon("club", { damage: "1d4" });
const tasksOf = ({ lines }) => lines.flatMap(({ key }) => key.split("GmTask.")[1] ?? []);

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

describe("a table in a text", () => {
  const rays = (second) =>
    feature(
      "Rays",
      "<p>The brute shoots two of the following rays at random (reroll duplicates), choosing one to two targets it can see within 60 feet of it.</p>" +
        "<p>1. Hot Ray. The targeted creature must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage.</p>" +
        `<p>2. Dull Ray. ${second}</p>`,
      [saving("dex", 12, { damage: [["2d6", "fire"]] })],
    );
  const STUNS =
    "The targeted creature must succeed on a DC 15 Wisdom saving throw or be stunned until the end of its next turn.";

  it.each([
    [[1, 2, 3, 4], 23, []],
    [[2, 13], 30, ["incapacitated", "stunned"]],
    [[2, 15], 30, []],
  ])("plays the row that the die shows, with that row's own numbers: %j", (dice, hp, conditions) => {
    const { table, keys } = tableWith([rays(STUNS)]);
    table.use("a", keys[0], ["b"], dice);
    expect([table.of("b").hp, table.conditions("b")]).toEqual([hp, conditions]);
  });

  it("leaves a row empty that it cannot read, and says so", () => {
    const profile = profileOf([rays("The targeted creature swaps its hit points with a friend.")]);
    const { rows } = profile.actions[0].impacts[0].outcomes[0];
    expect([rows.map(({ impact }) => impact.outcomes.length), unreadIn(profile).rays]).toEqual([
      [1, 0],
      expect.stringContaining("swaps"),
    ]);
  });

  it("takes its die and the ranges of its rows from the text", () => {
    const text =
      "<p>Each creature within 10 feet of the brute must make a DC 13 Constitution saving throw. Roll a d6 to determine the fumes.</p>" +
      "<p>1-4. On a failure, a creature takes 3 (1d6) acid damage.</p><p>5-6. On a failure, a creature is knocked prone.</p>";
    const profile = profileOf([feature("Fumes", text, [saving("con", 13)])]);
    expect([unreadIn(profile), profile.actions[0].impacts[0].outcomes[0]]).toMatchObject([
      {},
      {
        formula: "1d6",
        rows: [
          { from: 1, to: 4 },
          { from: 5, to: 6 },
        ],
      },
    ]);
  });
});

describe("the Ethereal Plane", () => {
  const jaunt = feature(
    "Slip",
    "As a bonus action, the brute can magically shift from the Material Plane to the Ethereal Plane, or vice versa.",
    [utility("bonus")],
  );

  it("keeps blows off a creature, which comes back to fight", () => {
    const { table, keys } = tableWith([jaunt, weapon("Claw")]);
    table.use("a", keys[0]);
    expect(() => table.use("b", "blow", ["a"])).toThrow("Refusal");
    expect(plan(table.state.combatants).outline).toContain(keys[1]);
    table.use("a", keys[1]);
    expect(table.conditions("a")).toEqual([]);
  });
});

describe("an ability that works like a spell", () => {
  it.each([
    ["water walk", ["knack"]],
    ["slow", []],
  ])("is ignored only if %s has no bearing on a fight", (name, ignored) => {
    const text = `The brute glides over ponds. This trait works like the ${name} spell.`;
    expect(profileOf([feature("Knack", text)]).ignored).toEqual(ignored);
  });
});

describe("corrosion", () => {
  it("is given to the GM for the armor that is hit, and for the weapon that hits", () => {
    const { table, keys } = tableWith(
      [
        weapon(
          "Lash",
          "Hit: 7 (1d8 + 3) slashing damage. Nonmagical armor worn by the target takes a -1 penalty to the AC it offers.",
        ),
        feature(
          "Sour Hide",
          "Any nonmagical weapon made of iron that hits the brute pits. If its penalty drops to -5, the weapon breaks.",
        ),
      ],
      {},
      { actions: [club] },
    );
    table.use("a", keys[0], ["b"], [19, 1]);
    table.use("b", "club", ["a"], [19, 1]);
    expect(tasksOf(table)).toEqual(["corrode", "corrodeWeapon"]);
  });
});

describe("a victim at 0 HP", () => {
  it("feeds the creature that kills it, and only if it dies", () => {
    const text =
      "One creature within 5 feet must succeed on a DC 10 Constitution saving throw or die. If the target dies, the brute regains 7 (2d6) hit points.";
    const feed = () =>
      feature("Feed", text, [saving("con", 10), activity("heal", { cost: "", damage: [["2d6", "healing"]] })]);
    const hpAfter = (dice) => {
      const { table, keys } = tableWith([feed()]);
      table.change({ id: "a", change: { hp: 10 } });
      table.use("a", keys[0], ["b"], dice);
      return table.of("a").hp;
    };
    expect([hpAfter([1, 3, 4]), hpAfter([20])]).toEqual([17, 10]);
  });

  it("is handed to the GM if a curse turns it", () => {
    const text =
      "Hit: 7 (1d8 + 3) slashing damage. The target is cursed. If the cursed target drops to 0 hit points, it instead becomes a bog imp.";
    const { table, keys } = tableWith([weapon("Nip", text)]);
    table.use("a", keys[0], ["b"], [19, 1]);
    table.change({ id: "b", change: { hp: 2 } });
    table.use("a", keys[0], ["b"], [19, 1]);
    expect(tasksOf(table)).toEqual(["turns"]);
  });
});

describe("exhaustion", () => {
  const text =
    "One creature within 30 feet must succeed on a DC 12 Constitution saving throw or suffer one level of exhaustion.";
  const weary = (more = "") => feature("Weary", text + more, [saving("con", 12)]);

  it("takes 2 off the next save in 2024, and kills at the sixth level", () => {
    const { table, keys } = tableWith([weary()], { rules: "2024" });
    const levels = [11, 13, 16, 1, 1, 1].map(
      (die) => (table.use("a", keys[0], ["b"], [die]), table.of("b").profile.exhaustion),
    );
    expect([levels, table.of("b").dead]).toEqual([[1, 2, 2, 3, 4, 5], false]);
    table.use("a", keys[0], ["b"], [1]);
    expect(table.of("b").dead).toBe(true);
  });

  it("spares a creature that is immune", () => {
    const { table, keys } = tableWith([weary()], {}, { tireless: true });
    table.use("a", keys[0], ["b"], [1]);
    expect(table.of("b").profile.exhaustion).toBe(0);
  });

  it("is withheld if a cap on it is unread", () => {
    expect(profileOf([weary(" A creature can suffer no more than 2 levels in this way.")]).actions).toEqual([]);
  });
});

describe("a lair", () => {
  it("does not use an effect two rounds in a row", () => {
    const text = "One creature within 30 feet must succeed on a DC 12 Dexterity saving throw or be knocked prone.";
    const rule = feature("Lair Actions", "The lair never does the same thing twice in a row.");
    const profile = profileOf([rule, feature("Tremor", text, [saving("dex", 12, { cost: "lair" })])]);
    const table = new ScriptedTable([monster("a", [1, 1], profile), hero("b", [2, 1])]);
    const step = { type: "action", key: profile.actions[0].key, id: "tremor", cost: "lair", targets: ["b"] };
    const isTaken = () => {
      const isOpen = checkStep(table.state, "a", step, (table.budget = freshBudget("lair"))) === undefined;
      if (isOpen) table.step("a", step, [20]);
      table.start("a");
      return isOpen;
    };
    expect([isTaken(), isTaken(), isTaken()]).toEqual([true, false, true]);
  });
});
