import { describe, expect, it } from "vitest";
import { Then } from "../../../../src/engine/model/build.js";
import { speedOf, takesTurn } from "../../../../src/engine/rules/creature/effective-stats.js";
import { hero, monster, power } from "../../../support/creatures.js";
import { harm, ScriptedTable } from "../procedure/scripted-table.js";
import { cast } from "./support.js";

const jab = power("jab", [{ outcomes: [Then.damage(harm("1"))] }]);
const tableWith = (spell, stats) =>
  new ScriptedTable([monster("a", [1, 1], { actions: [spell, jab] }), hero("b", [2, 1], stats)]);

describe("Polymorph", () => {
  const polymorph = cast("polymorph");

  it("takes an enemy that fails its save out of the fight until it is hurt", () => {
    const table = tableWith(polymorph);
    table.use("a", "polymorph", ["b"], [5]);
    expect(takesTurn(table.of("b"), "2014")).toBe(false);
    table.use("a", "jab", ["b"]);
    expect(takesTurn(table.of("b"), "2014")).toBe(true);
  });

  it("cannot be cast on a shapechanger", () => {
    expect(() => tableWith(polymorph, { subtypes: ["shapechanger"] }).use("a", "polymorph", ["b"])).toThrow("Refusal");
  });
});

describe("Levitate", () => {
  it("holds an enemy where it is", () => {
    const table = tableWith(cast("levitate"));
    table.use("a", "levitate", ["b"], [5]);
    expect(speedOf(table.of("b"), "walk", "2014")).toBe(0);
  });
});
