import { describe, expect, it } from "vitest";
import { spellPluginFor } from "../../../../src/dnd5e/read/catalogue/spells/registry.js";
import { Save, Then, Until } from "../../../../src/engine/model/build.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { getFullResolution } from "../../../../src/engine/rules/odds/resolution.js";
import { checkStep } from "../../../../src/engine/rules/targeting/legality.js";
import { fight, hero, monster, power, weapon } from "../../../support/creatures.js";
import { plan } from "../../planning/first-plan.js";
import { actionStep, harm, ScriptedTable } from "../procedure/scripted-table.js";
import { cast, effectOf, placed } from "./support.js";

const saved = (ability, formula, half = true) => ({
  test: Save.of({ abilities: [ability], dc: 15, half }),
  outcomes: [Then.damage(harm(formula))],
});
const caster = (...actions) => monster("a", [1, 5], { actions });
const wounded = (id, x, hp, stats) => hero(id, [x, 5], stats, { hp });

describe("a wall", () => {
  const wall = cast("wall-of-fire", saved("dex", "2d8"));

  it("is raised through a row of enemies, and stops short of an ally in line with them", () => {
    const row = [2, 4, 6].map((y) => hero(`h${y}`, [9, y]));
    const creatures = [caster(wall), ...row, monster("ally", [9, 8])];
    const [step] = plan(creatures).actions;
    expect([step.targets, step.placement.area.size]).toEqual([["h2", "h4", "h6"], 25]);
    expect(checkStep(fight(creatures), "a", step, freshBudget())).toBeUndefined();
  });

  it("may not be longer than written", () => {
    const placement = { ...placed(wall.targeting, 9.5, 5.5), area: { shape: "wall", size: 65 } };
    const step = { ...actionStep(wall.key), placement };
    expect(checkStep(fight([caster(wall)]), "a", step, freshBudget()).key).toContain("badPlace");
  });

  it("of fire allows a save as it appears, and none to a creature that walks in", () => {
    const table = new ScriptedTable([caster(wall), hero("b", [9, 2]), hero("c", [10, 7])]);
    table.use("a", wall.key, ["b"], [15, 4, 4], { placement: placed(wall.targeting, 9.5, 5.5, Math.PI / 2) });
    table.walk("c", [[9, 7]], [3, 3]);
    expect([table.of("b").hp, table.of("c").hp]).toEqual([26, 24]);
  });
});

describe("Sleep in 2014", () => {
  const sleep = cast("sleep");
  const placement = placed(sleep.targeting, 10, 5);
  const creatures = [
    caster(sleep),
    wounded("strong", 8, 20),
    wounded("weak", 9, 5),
    wounded("middling", 10, 9),
    wounded("immune", 11, 1, { conditionImmunities: ["charmed"] }),
    wounded("undead", 12, 1, { creatureType: "undead" }),
  ];

  it.each([
    [[3, 3, 3, 2, 2], ["weak"]],
    [
      [3, 3, 3, 3, 2],
      ["weak", "middling"],
    ],
    [
      [7, 7, 7, 7, 6],
      ["strong", "weak", "middling"],
    ],
  ])("spends %j on the weakest first", (dice, asleep) => {
    const table = new ScriptedTable(creatures);
    table.use("a", "sleep", ["strong", "weak", "middling", "immune"], dice, { placement });
    expect(creatures.map(({ id }) => id).filter((id) => table.conditions(id).includes("unconscious"))).toEqual(asleep);
  });

  it("reaches the third only on 34 or more: 462 of the 32,768 rolls of 5d8", () => {
    const { impacts } = getFullResolution(sleep, creatures[0], creatures[1], fight(creatures), undefined, placement);
    expect(impacts[0].chance).toBeCloseTo(462 / 32768, 6);
  });
});

describe("Mirror Image", () => {
  const mirrored = (rules, senses) => {
    const effects = [effectOf(cast("mirror-image", undefined, { rules }), "b")];
    const attacker = monster("a", [2, 5], senses && { senses: { blindsight: 0, truesight: 0, ...senses } });
    return new ScriptedTable([attacker, hero("b", [3, 5], {}, { effects })], { rules });
  };

  it("turns an attack aside on 6, then 8, then 11 in 2014, and is then gone", () => {
    const table = mirrored("2014");
    for (const dice of [[5, 1], [6], [7, 1], [8], [10, 1], [11], [1]]) table.use("a", "sword", ["b"], dice);
    expect([table.of("b").hp, table.of("b").effects]).toEqual([30, []]);
  });

  it("takes a hit in 2024 if any of its d6 shows 3 or more", () => {
    const table = mirrored("2024");
    for (const dice of [[2], [15, 1, 2, 3], [15, 2, 2, 4]]) table.use("a", "sword", ["b"], dice);
    expect(table.of("b").hp).toBe(30 - 7);
  });

  it.each([
    ["2014", undefined, 0.6 * 0.25],
    ["2024", undefined, 0.6 / 27],
    ["2024", { blindsight: 10 }, 0.6],
  ])("in %s, against the senses %j, leaves a chance of %f", (rules, senses, chance) => {
    const { state } = mirrored(rules, senses);
    expect(getFullResolution(weapon("sword"), ...state.combatants, state).hitChance).toBeCloseTo(chance);
  });
});

it("Phantasmal Killer deals nothing at first in 2014, then damage with each failed save, until one succeeds", () => {
  const table = new ScriptedTable([caster(cast("phantasmal-killer", saved("wis", "1d10"))), hero("b", [5, 5])]);
  table.use("a", "phantasmal-killer", ["b"], [14]);
  expect([table.of("b").hp, table.conditions("b")]).toEqual([30, ["frightened"]]);
  table.end("b", [14, 7]);
  table.end("b", [15]);
  expect([table.of("b").hp, table.conditions("b")]).toEqual([23, []]);
});

it("Black Tentacles seize on a failed save in 2014, and then crush without one", () => {
  const tentacles = cast("black-tentacles", saved("dex", "1d6"));
  const table = new ScriptedTable([caster(tentacles), hero("b", [9, 5])]);
  table.use("a", tentacles.key, ["b"], [], { placement: placed(tentacles.targeting, 10, 5) });
  for (const dice of [[15], [14, 4], [5]]) {
    table.start("b", dice);
    table.end("b");
  }
  expect([table.of("b").hp, table.conditions("b")]).toEqual([21, ["restrained"]]);
});

it("Death Ward leaves 1 HP, once", () => {
  const effects = [effectOf(cast("death-ward"), "b")];
  const table = new ScriptedTable([monster("a", [2, 5]), hero("b", [3, 5], {}, { hp: 4, effects })]);
  const after = () => (table.use("a", "sword", ["b"], [15, 5]), table.of("b").hp);
  expect([after(), after()]).toEqual([1, 0]);
});

it("Bestow Curse hampers only the attacks on its caster", () => {
  const effects = [effectOf(cast("bestow-curse"), "a")];
  const state = fight([hero("b", [3, 5], {}, { effects }), monster("a", [2, 5]), monster("c", [4, 5])]);
  const [cursed, ...others] = state.combatants;
  const chances = others.map((other) => getFullResolution(weapon("sword"), cursed, other, state).hitChance);
  expect(chances).toEqual([expect.closeTo(0.36), expect.closeTo(0.6)]);
});

it("Expeditious Retreat gives a Dash as a bonus action while it lasts", () => {
  const plain = power("expeditious-retreat", [], { cost: "bonus", concentration: true });
  const actions = spellPluginFor(plain.id, "2014").cast(plain, { level: 1, ends: [Until.concentration()] });
  const table = new ScriptedTable([caster(...actions), hero("b", [9, 5])]);
  expect(table.step("a", actionStep(actions[1].key)).refusal).toBeDefined();
  const dashes = actions.map(({ key }) => table.use("a", key).budget);
  expect(dashes).toMatchObject(Array(2).fill({ dashes: 1, actions: 1, bonus: false }));
});
