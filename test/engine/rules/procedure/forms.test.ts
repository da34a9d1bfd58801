import { describe, expect, it } from "vitest";
import { textOf } from "../../../../src/cli/texts.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { hero, monster, power, weapon } from "../../../support/creatures.js";
import { plan } from "../../planning/first-plan.js";
import { actionStep, ScriptedTable } from "./scripted-table.js";

const inForm = (...forms) => ({ kind: "inForm", forms });
const change = (form, more) =>
  power(form, [{ outcomes: [{ kind: "transform", form, name: form, ...more }] }], {
    cost: "bonus",
    targeting: { type: "self" },
    requires: { self: [{ ...inForm(form), not: true }] },
  });
const shifter = (more) =>
  monster("a", [2, 5], {
    actions: [
      weapon("maul", { damage: "3d8 + 3", requires: { self: [inForm("bear")] } }),
      weapon("sling", { damage: "1d4", range: 60, longRange: 120, requires: { self: [inForm("human")] } }),
      change("bear", more),
      change("human"),
    ],
    multiattack: [{ slots: [{ options: ["maul", "sling"], count: 2 }], forms: ["human"] }],
    traits: [{ id: "shape", name: "Shape", modifiers: [{ kind: "form", form: "human" }] }],
  });
const foe = (z = 0) => hero("b", [3, 5, z], { maxHp: 90 });

describe("a form", () => {
  it("gates actions and routines, and is left again without a trace", () => {
    const table = new ScriptedTable([shifter(), foe()]);
    const refuses = (key, dice) => table.step("a", actionStep(key, ["b"]), dice).refusal !== undefined;
    expect(refuses("maul")).toBe(true);
    table.use("a", "bear");
    expect([refuses("sling"), refuses("maul", [1]), refuses("maul")]).toEqual([true, false, true]);
    table.use("a", "human");
    table.budget = freshBudget();
    expect([table.of("a").effects, refuses("sling", [1, 1]), refuses("sling", [1, 1])]).toEqual([[], false, false]);
  });

  it("gates opportunity attacks", () => {
    const table = new ScriptedTable([shifter(), foe()]);
    table.walk("b", [[4, 5]]);
    expect(table.offers).toEqual([]);
    table.walk("b", [[3, 5]]);
    table.use("a", "bear");
    table.walk("b", [[4, 5]], [1]);
    expect(table.offers).toHaveLength(1);
  });

  it("with other numbers is handed to the GM", () => {
    const table = new ScriptedTable([shifter({ differs: true }), foe()]);
    table.use("a", "bear");
    expect(textOf(table.lines.at(-1))).toMatch(/^By hand: a has taken its bear form/);
  });

  it("is taken for the better attack, and not against a flier that only the sling reaches", () => {
    expect(plan([shifter(), foe()]).actions.map(({ key }) => key)).toEqual(["bear", "maul"]);
    expect(plan([shifter(), foe(6)]).actions.map(({ key }) => key)).toEqual(["sling", "sling"]);
  });
});
