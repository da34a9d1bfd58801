import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../../src/engine/planning/explorer.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { checkStep } from "../../../../src/engine/rules/targeting/legality.js";
import { knowsOf } from "../../../../src/engine/rules/perception/knowledge.js";
import { availableReactions } from "../../../../src/engine/rules/targeting/reaction-options.js";
import { getFullResolution } from "../../../../src/engine/rules/odds/resolution.js";
import { canVoice } from "../../../../src/engine/rules/creature/speech.js";
import { focus } from "../../../../src/engine/simulation/policies/focus.js";
import { fight, hero, monster, power, weapon } from "../../../support/creatures.js";
import { actionStep, harm, ScriptedTable, trait } from "../procedure/scripted-table.js";
import { cast, EDITIONS, effectOf, placed, sphere } from "./support.js";
import { Grant, Then, Until } from "../../../../src/engine/model/build.js";

const spoken = power("spoken", [{ outcomes: [Then.damage(harm("4d6"))] }], { spellLevel: 0, properties: ["vocal"] });
const signed = power("signed", [{ outcomes: [Then.damage(harm("1d4"))] }], { spellLevel: 0 });

describe.each(EDITIONS)("silence (%s)", (rules) => {
  const silence = cast(
    "silence",
    {},
    { rules, level: 2, targeting: sphere(20), concentration: true, ends: [Until.concentration()] },
  );
  const upkeep = effectOf(silence, "b");
  // It holds the cells of row 5 from column 1 to column 8.
  const placement = placed(silence.targeting, 5, 5);
  const keeper = (stats = {}) =>
    hero("b", [16, 5], stats, {
      concentratingOn: "silence",
      effects: [{ ...upkeep, modifiers: [Grant.zone({ ...upkeep.modifiers[0], placement })] }],
    });
  const usedBy = (state) => exploreTurn(state, "a").bestPath.steps.flatMap(({ id }) => id ?? []);

  it.each([
    ["the status", { statuses: ["silenced"] }],
    [
      "a hold that stops speech",
      { effects: [{ ...trait("engulfed", { modifiers: [Grant.feature("no-verbal-spells")] }), key: "k", ends: [] }] },
    ],
  ])("by %s leaves only spells without words", (_, mute) => {
    const shield = cast("shield", undefined, { rules, cost: "reaction" });
    const counterspell = cast("counterspell", undefined, { rules, cost: "reaction", properties: [] });
    const state = fight(
      [monster("a", [1, 1], { actions: [spoken, signed, shield, counterspell] }, mute), hero("b", [12, 1])],
      { rules },
    );
    const check = (key) => checkStep(state, "a", actionStep(key, ["b"]), freshBudget())?.key;
    expect([check("spoken"), check("signed")]).toEqual([expect.stringContaining("unavailable"), undefined]);
    expect(usedBy(state)).toEqual(["signed"]);
    const options = (event) => availableReactions(state, "a", { event, by: "b", targets: ["a"] });
    expect([options("attacked"), options("spell-cast")]).toEqual([[], [counterspell]]);
  });

  it.each([
    [8, "med", false],
    [9, "med", true],
    [7, "lg", false],
    [8, "lg", true],
  ])("lets a caster in column %i of size %s speak: %s", (x, size, speaks) => {
    const caster = monster("a", [x, 4], { size });
    expect(canVoice(fight([caster, keeper()], { rules }), caster, spoken)).toBe(speaks);
  });

  it("stops a reaction inside, and a step until the caster has left", () => {
    const shield = cast("shield", undefined, { rules, cost: "reaction" });
    const table = new ScriptedTable([monster("a", [7, 5], { actions: [spoken, shield] }), keeper()], { rules });
    expect(availableReactions(table.state, "a", { event: "attacked", by: "b", targets: ["a"] })).toEqual([]);
    expect(() => table.use("a", "spoken", ["b"])).toThrow("unavailable");
    table.walk("a", [
      [8, 5],
      [9, 5],
    ]);
    table.use("a", "spoken", ["b"], [1, 1, 1, 1, 20]);
    expect(table.of("b").hp).toBe(26);
  });

  it.each([
    ["the planner", (state) => exploreTurn(state, "a").bestPath.steps],
    ["the focus script", (state) => focus.plan(state, "a", freshBudget()).steps],
  ])("makes %s walk out before it casts", (_, plan) => {
    const caster = monster("a", [6, 5], { actions: [spoken] });
    const state = fight([caster, keeper()], { rules });
    const [move, step] = plan(state);
    expect([move.type, step.id]).toEqual(["move", "spoken"]);
    expect(canVoice(state, { ...caster, position: move.path.at(-1) }, spoken)).toBe(true);
  });

  it.each([
    [8, 0],
    [9, 7],
  ])("leaves a creature in column %i with %i of 7 thunder damage", (x, damage) => {
    const boom = power("boom", [{ outcomes: [Then.damage(harm("7", "thunder"))] }]);
    const table = new ScriptedTable([monster("a", [x, 5]), keeper({ actions: [boom] })], { rules });
    expect(getFullResolution(boom, table.of("b"), table.of("a"), table.state).expectedDamage).toBe(damage);
    table.use("b", "boom", ["a"]);
    expect(table.of("a").hp).toBe(30 - damage);
  });

  it.each([
    [8, 11, false],
    [11, 8, false],
    [9, 12, true],
  ])("lets a blind creature in column %i hear one in column %i: %s", (x, other, hears) => {
    const pair = [monster("a", [x, 5], {}, { statuses: ["blinded"] }), hero("c", [other, 5])];
    expect(knowsOf(fight([...pair, keeper()], { rules, options: { knowsPositions: false } }), ...pair)).toBe(hears);
  });

  it("stays where it was cast, until concentration ends", () => {
    const table = new ScriptedTable([monster("a", [6, 5]), hero("b", [16, 5], { actions: [silence] })], { rules });
    table.use("b", "silence", ["a"], [], { placement });
    expect(canVoice(table.state, table.of("a"), spoken)).toBe(false);
    table.endConcentration({ id: "b" });
    expect(canVoice(table.state, table.of("a"), spoken)).toBe(true);
  });

  it.each([
    [["restrained"], true],
    [[], false],
  ])("is cast on a caster with the statuses %j: %s", (statuses, casts) => {
    const mine = { actions: [silence, weapon("sling", { damage: "1", range: 30, longRange: 120 })] };
    const state = fight([monster("a", [1, 5], mine), hero("b", [14, 5], { actions: [spoken] }, { statuses })], {
      rules,
    });
    expect(usedBy(state).includes("silence")).toBe(casts);
  });
});
