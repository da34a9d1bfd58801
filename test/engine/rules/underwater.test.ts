import { describe, expect, it } from "vitest";
import { Grant, If, Then } from "../../../src/engine/model/build.js";
import { SCALDING } from "../../../src/engine/rules/creature/conferred.js";
import { evaluateSituationalModifiers } from "../../../src/engine/rules/modifiers/situational-modifiers.js";
import { fight, hero, monster, power, weapon } from "../../support/creatures.js";
import { plan } from "../planning/first-plan.js";
import { ScriptedTable } from "./procedure/scripted-table.js";

const SUNK = { options: { underwater: true } };
const SWIMMER = { speeds: { walk: 30, swim: 30, fly: 0, climb: 0, burrow: 0 } };
const shooting = (id) => weapon(id, { range: 30, longRange: 120, type: "piercing" });

describe("an attack under water", () => {
  const ray = { ...shooting("ray"), attack: { kind: "ranged", weapon: false, bonus: 5 } };
  it.each([
    ["a longsword", weapon("longsword"), 1, {}, "disadvantage", "disadvantage"],
    ["a swimmer's longsword", weapon("longsword"), 1, SWIMMER, "normal", "normal"],
    ["a shortsword", weapon("shortsword", { type: "piercing" }), 1, {}, "normal", "normal"],
    ["a rapier", weapon("rapier", { type: "piercing" }), 1, {}, "disadvantage", "normal"],
    ["a swimmer's bow", shooting("longbow"), 6, SWIMMER, "disadvantage", "disadvantage"],
    ["a crossbow at its normal range", shooting("light-crossbow"), 6, {}, "normal", "disadvantage"],
    ["a thrown javelin", shooting("javelin"), 6, {}, "normal", "disadvantage"],
    ["a thrown dagger", shooting("dagger"), 6, {}, "disadvantage", "disadvantage"],
    ["a crossbow one cell farther", shooting("light-crossbow"), 7, {}, "miss", "miss"],
    ["a spell", ray, 6, {}, "normal", "normal"],
  ])("with %s", (_, action, cells, stats, ...expected) => {
    const [self, target] = [monster("self", [0, 0], stats), hero("target", [cells, 0])];
    const results = ["2014", "2024"].map((rules) => {
      const state = fight([self, target], { ...SUNK, rules });
      const { autoMiss, mode } = evaluateSituationalModifiers({ state, self, target, action });
      return autoMiss ? "miss" : mode;
    });
    expect(results).toEqual(expected);
  });

  it("is made with the weaker weapon that water does not hamper: 0.6 of 6.5 against 0.36 of 7.5", () => {
    const actions = [weapon("longsword"), weapon("spear", { damage: "1d6 + 3" })];
    const chosen = (table) => plan([monster("self", [0, 0], { actions }), hero("foe", [1, 0])], table).actions[0];
    expect([chosen({}).key, chosen(SUNK).key, chosen(SUNK).odds[0].hitChance]).toEqual(["longsword", "spear", 0.6]);
  });

  it("is made from the bank, or from the water by a creature that strikes better there", () => {
    const pool = { size: [4, 3], board: { water: [0, 1, 4, 5, 8, 9] } };
    const odds = (stats, at) => plan([monster("self", at, stats), hero("foe", [2, 1])], pool).actions[0].odds[0].mode;
    const modifiers = [
      Grant.roll({ on: "attack", mode: "advantage", if: [If.inWater("self")] }),
      Grant.roll({ on: "attack", bonus: "1" }),
    ];
    const native = { ...SWIMMER, traits: [{ id: "native", name: "", modifiers }] };
    expect([odds({}, [1, 0]), odds(native, [2, 0])]).toEqual(["normal", "advantage"]);
  });
});

describe("fire under water", () => {
  const burning = (more) => power("burn", [{ outcomes: [Then.damage([{ formula: "11", type: "fire" }])] }], more);
  it.each([
    ["is resisted", {}, {}, 5],
    ["is not resisted twice", {}, { resistances: [{ type: "fire" }] }, 5],
    ["is not resisted if it is steam", { properties: [SCALDING] }, {}, 11],
  ])("%s, in the odds and in the fight", (_, more, theirs, damage) => {
    const creatures = [monster("self", [0, 0], { actions: [burning(more)] }), hero("foe", [5, 0], theirs)];
    const table = new ScriptedTable(creatures, SUNK);
    table.use("self", "burn", ["foe"]);
    expect([30 - table.of("foe").hp, plan(creatures, SUNK).actions[0].odds[0].expectedDamage]).toEqual([
      damage,
      damage,
    ]);
  });
});
