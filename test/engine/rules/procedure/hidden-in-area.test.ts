import { describe, expect, it } from "vitest";
import { hero, monster, power } from "../../../support/creatures.js";
import { placed, sphere } from "../spells/support.js";
import { harm, ScriptedTable, trait } from "./scripted-table.js";
import { Grant, Then } from "../../../../src/engine/model/build.js";

const burn = { outcomes: [Then.damage(harm("4"))] };
const lurker = hero("lurker", [9, 5], {}, { hidden: true });

describe("a creature that the GM has hidden", () => {
  it("is struck by an area that does not name it", () => {
    const blast = power("blast", [burn], { targeting: sphere(10) });
    const table = new ScriptedTable([monster("a", [0, 5], { actions: [blast] }), hero("b", [8, 5]), lurker]);
    table.use("a", "blast", ["b"], [], { placement: placed(blast.targeting, 9, 5) });
    expect([table.of("b").hp, table.of("lurker").hp]).toEqual([26, 26]);
    expect(table.lines[0].values.targets).toEqual(["b"]);
  });

  it("is struck by a death burst", () => {
    const burst = trait("burst", {
      modifiers: [Grant.ability({ event: "death" }, { shape: "emanation", size: 5 }, burn)],
    });
    const actions = [power("poke", [{ outcomes: [Then.damage(harm("30"))] }])];
    const table = new ScriptedTable([
      monster("a", [8, 5], { traits: [burst] }),
      hero("b", [0, 5], { actions }),
      lurker,
    ]);
    table.use("b", "poke", ["a"]);
    expect(table.of("lurker").hp).toBe(26);
  });
});
