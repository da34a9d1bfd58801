import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { Grant, Save, Then, Until } from "../../../src/engine/model/build.js";
import { hero, monster, power, weapon } from "../../support/creatures.js";
import { plan } from "./first-plan.js";

const self = (stats = {}, more = {}) => monster("self", [5, 5], stats, more);
const reason = (creatures, table) => textOf(plan(creatures, table).bestPath.reason);
const effect = (condition) => ({
  id: condition,
  name: "",
  conditions: [condition],
  ends: [Until.turn("bearer", "end")],
});
const onSave = (condition) => ({ test: Save.against("str", 11), outcomes: [Then.effect(effect(condition))] });

describe("a motive", () => {
  const packTactics = { traits: [{ id: "pack", name: "", modifiers: [Grant.feature("pack-tactics")] }] };
  const heal = power("heal", [{ outcomes: [Then.heal("4d8")] }], { affects: "ally" });
  const allied = [monster("ally", [10, 5]), hero("busy", [9, 5], { ac: 10 }), hero("free", [9, 8])];

  it.each([
    ["it was ordered to", [self({}, { orders: { attack: "b" } }), hero("a", [6, 5], { ac: 5 }), hero("b", [4, 5])]],
    [
      "to break the concentration of b",
      [self(), hero("a", [6, 5]), hero("b", [4, 5], {}, { concentratingOn: "bless" })],
    ],
    ["this deals more damage", [self(), hero("a", [6, 5], { ac: 20 }), hero("b", [4, 5], { ac: 10 })]],
    ["there is more to gain by bringing down b", [self(), hero("a", [6, 5]), hero("b", [4, 5], {}, { hp: 2 })]],
    ["a is nearer", [self({}, { temperament: "brute" }), hero("a", [7, 5], { ac: 18 }), hero("b", [1, 5], { ac: 10 })]],
    ["its allies are going for the others", [self(), ...allied]],
    [
      "it hunts in pairs, and joins an ally against busy",
      [self(packTactics), monster("ally", [10, 5]), hero("busy", [9, 5], { ac: 21 }), hero("free", [9, 8], { ac: 8 })],
    ],
    [
      "the healing keeps its side in the fight",
      [self({ actions: [weapon("sword"), heal] }), monster("ally", [6, 6], {}, { hp: 2 }), hero("a", [6, 5])],
    ],
  ])("tells the plan from its rival: %s", (text, creatures) => {
    const { motive } = plan(creatures);
    expect([textOf(motive), textOf(motive, "de")]).toEqual([`Why: ${text}.`, expect.stringMatching(/^Grund: [^{]+$/)]);
  });

  it("is not made up without a rival", () =>
    expect(plan([self(), hero("a", [6, 5])], {}, { alternatives: 0 }).motive).toBeUndefined());
});

describe("a reason", () => {
  it("gives each target's odds", () => {
    const hold = power("hold", [onSave("paralyzed")], { count: 2 });
    const foes = [hero("a", [6, 5], { saves: { str: 0 } }), hero("b", [4, 5], { saves: { str: 5 } })];
    expect(reason([self({ actions: [hold] }), ...foes])).toContain("50% paralyzed (a), 25% paralyzed (b)");
  });

  it("names a rider's condition, unless the target is immune", () => {
    const { impacts, ...bite } = weapon("bite", { bonus: 5 });
    const biter = self({ actions: [{ ...bite, impacts: [...impacts, onSave("prone")] }] });
    const foe = { ac: 14, saves: { str: 0 } };
    expect(reason([biter, hero("a", [6, 5], foe)])).toBe("bite at a: 60% to hit, 30% prone");
    expect(reason([biter, hero("a", [6, 5], { ...foe, conditionImmunities: ["prone"] })])).toBe(
      "bite at a: 60% to hit",
    );
  });

  const corridor = { size: [7, 1] };
  const unread = [{ id: "gaze", name: "Gaze", why: { key: "unread" } }];
  it.each([
    ["Keeps to its post, as ordered", {}, { orders: { hold: { x: 0, y: 0, z: 0 } } }, 4],
    ["Every enemy is to be spared, as ordered", {}, { orders: { spare: ["a"] } }, 1],
    ["Has to do without sword (unread or unavailable)", { speed: 0 }, { unavailable: ["sword"] }, 1],
    ["Has to do without Gaze (unread or unavailable)", { speed: 0, unread }, {}, 4],
    ["No attack was read, or all are forbidden", { actions: [] }, {}, 1],
  ])("gives the cause of an idle turn: %s", (text, stats, more, x) =>
    expect(reason([monster("self", [0, 0], stats, more), hero("a", [x, 0])], corridor)).toContain(`${text}: `),
  );
});
