import { describe, expect, it } from "vitest";
import { exploreTurn } from "../../../src/engine/planning/explorer.js";
import { getFullResolution } from "../../../src/engine/rules/odds/resolution.js";
import { fight, hero, monster, power } from "../../support/creatures.js";
import { harm, save, ScriptedTable, trait } from "./procedure/scripted-table.js";
import { cast, EDITIONS, placed, sphere } from "./spells/support.js";
import { Grant, Save, Then } from "../../../src/engine/model/build.js";

// DC 15 against +0 fails on 70% of rolls: 60% with half cover, and 45% with three-quarters.
const burn = { test: Save.of(save("dex", 15)), outcomes: [Then.damage(harm("10"))] };
const ray = power("ray", [burn]);
const blast = power("blast", [burn], { targeting: sphere(20) });
const bolt = power("bolt", [burn], {
  targeting: { type: "area", area: { shape: "line", size: 60 }, range: 0, affects: "any" },
});
const spreading = { ...blast.targeting.area, spreads: true };
const wall = (x, top, bottom) => ({ from: { x, y: top }, to: { x, y: bottom }, solid: true, sight: "blocked" });

describe.each(EDITIONS)("cover on a Dexterity save (%s)", (rules) => {
  function fails(action, { screen, statuses = [], walls = [], placement } = {}) {
    const [caster, target] = [monster("a", [0, 5]), hero("b", [8, 5], {}, { statuses })];
    const open = fight([caster, target, ...(screen ? [hero("c", screen)] : [])], { rules });
    const state = { ...open, board: { ...open.board, walls } };
    return getFullResolution(action, caster, target, state, undefined, placement).failChance;
  }
  const from = (x, y) => placed(blast.targeting, x, y);

  it.each([
    ["nothing", {}, 0.7],
    ["a creature in the way", { screen: [7, 5] }, 0.6],
    ["a creature and the same status, once", { screen: [7, 5], statuses: ["coverHalf"] }, 0.6],
    ["a creature and a better status", { screen: [7, 5], statuses: ["coverThreeQuarters"] }, 0.45],
    ["a wall before half of it", { walls: [wall(8, 3, 5.5)] }, 0.6],
  ])("counts %s against a ray, and never against Sacred Flame", (_, scene, chance) => {
    expect(fails(ray, scene)).toBeCloseTo(chance);
    expect(fails(cast("sacred-flame", burn, { rules }), scene)).toBeCloseTo(0.7);
    expect(fails(power("chill", [{ ...burn, test: Save.of(save("con", 15)) }]), scene)).toBeCloseTo(0.7);
  });

  it.each([
    ["a creature between the origin and the target", { screen: [7, 5], placement: from(5, 5) }, 0.6],
    ["a creature that is only between the caster and the target", { screen: [7, 5], placement: from(11, 5) }, 0.7],
    ["a creature on whom it is centred", { screen: [7, 5], placement: from(7.5, 5.5) }, 0.7],
    ["a neighbour at the same corner", { screen: [7, 5], placement: from(8, 5) }, 0.7],
    ["a wall before two corners", { walls: [wall(8, 3, 5.5)], placement: from(5, 5.5) }, 0.6],
    ["a wall before three corners", { walls: [wall(8, 3, 5.75)], placement: from(6, 4) }, 0.45],
    ["a wall that it spreads round", { walls: [wall(8, 3, 7)], placement: { ...from(6, 4), area: spreading } }, 0.7],
    ["a wall on the caster's side", { walls: [wall(8, 3, 5.5)], placement: from(11, 5.5) }, 0.7],
  ])("measures an area from its origin: %s", (_, scene, chance) => {
    expect(fails(blast, scene)).toBeCloseTo(chance);
  });

  it("is rolled as shown, though the creature in front dies of the same bolt", () => {
    const table = new ScriptedTable(
      [monster("a", [0, 5], { actions: [bolt] }), hero("c", [4, 5], {}, { hp: 1 }), hero("b", [8, 5])],
      { rules },
    );
    table.use("a", "bolt", ["c", "b"], [13, 13], { placement: placed(bolt.targeting, 0.99, 5.5) });
    expect([table.of("c").dead, table.of("b").hp]).toEqual([true, 30]);
  });

  it("counts against a death burst", () => {
    const burst = trait("burst", {
      modifiers: [Grant.ability({ event: "death" }, { shape: "emanation", size: 15 }, burn)],
    });
    const poke = power("poke", [{ outcomes: [Then.damage(harm("30"))] }]);
    const table = new ScriptedTable(
      [monster("a", [1, 5], { traits: [burst] }), hero("c", [2, 5]), hero("b", [3, 5], { actions: [poke] })],
      { rules },
    );
    table.use("b", "poke", ["a"], [13, 13]);
    expect([table.of("c").hp, table.of("b").hp]).toEqual([20, 30]);
  });

  it.each([
    [[], 0.7],
    [["grappled"], 0.6],
  ])("makes a caster with the statuses %j plan for odds of %f", (statuses, chance) => {
    const state = fight(
      [
        monster("a", [0, 5], { actions: [ray] }, { statuses }),
        monster("c", [1, 5]),
        monster("d", [4, 5]),
        hero("b", [8, 5]),
      ],
      { rules },
    );
    const { steps } = exploreTurn(state, "a").bestPath;
    expect(steps.find(({ id }) => id === "ray").odds[0].failChance).toBeCloseTo(chance);
  });
});
