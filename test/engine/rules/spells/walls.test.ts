import { describe, expect, it } from "vitest";
import { boardOf } from "../../../../src/engine/board/board.js";
import { Save, Then, Until } from "../../../../src/engine/model/build.js";
import { freshBudget } from "../../../../src/engine/rules/economy/budget.js";
import { settle } from "../../../../src/engine/rules/procedure/settle.js";
import { checkStep } from "../../../../src/engine/rules/targeting/legality.js";
import { scenarioFromState } from "../../../../src/scenario/export.js";
import { stateFromScenario } from "../../../../src/scenario/state.js";
import { hero, monster, weapon } from "../../../support/creatures.js";
import { plan } from "../../planning/first-plan.js";
import { harm, ScriptedTable } from "../procedure/scripted-table.js";
import { cast, placed } from "./support.js";

const KEPT_UP = { ends: [Until.concentration()], concentration: true };
const COLD = { test: Save.of({ abilities: ["dex"], dc: 15, half: true }), outcomes: [Then.damage(harm("1d6"))] };

function raised(wall, [x, y, direction], targets, dice, options) {
  const table = new ScriptedTable(
    [monster("a", [1, 5], { actions: [wall] }), hero("in", [9, 5]), hero("out", [4, 1])],
    options,
  );
  table.use("a", wall.key, targets, dice, { placement: placed(wall.targeting, x, y, direction) });
  return table;
}

function between({ state }) {
  const [a, b] = state.combatants;
  return { sight: boardOf(state.board).canSee(a, b), shots: boardOf(state.board).hasLineOfEffect(a, b) };
}

function walksWest({ state }) {
  const path = [8, 7, 6].map((x) => ({ x, y: 5, z: 0 }));
  return checkStep(state, "in", { type: "move", mode: "walk", path }, freshBudget()) === undefined;
}

describe("Wall of Force", () => {
  const wall = cast("wall-of-force", undefined, KEPT_UP);
  const dome = () => raised(wall, [9, 5], ["in"]);

  it("stops steps and shots but not sight, until its caster stops concentrating", () => {
    const table = dome();
    expect([between(table), walksWest(table)]).toEqual([{ sight: true, shots: false }, false]);
    table.endConcentration({ id: "a" });
    expect([between(table), walksWest(table)]).toEqual([{ sight: true, shots: true }, true]);
  });

  it("is let go when no enemy is left outside", () => {
    const table = dome();
    table.change({ id: "out", change: { hp: 0 } });
    table.run(settle());
    expect([table.state.board.walls, table.of("a").concentratingOn]).toEqual([[], undefined]);
  });

  it("is exported as its effect, and stands again when the file is opened", () => {
    const { state } = dome();
    const scenario = JSON.parse(JSON.stringify(scenarioFromState(state, "a")));
    expect([scenario.walls ?? [], stateFromScenario(scenario).board.walls]).toEqual([[], state.board.walls]);
  });

  it("is planned around the stronger of two enemies, and never around the only one", () => {
    const caster = monster("a", [1, 5], { actions: [wall] });
    const strong = hero("strong", [5, 8], { actions: [weapon("maul", "6d6")] });
    expect(plan([caster, strong, hero("weak", [5, 1])]).actions[0].targets).toEqual(["strong"]);
    expect(plan([caster, strong]).actions.map(({ id }) => id)).not.toContain("wall-of-force");
  });
});

describe("other walls", () => {
  it("Wall of Ice stops sight too, and leaves those in its row on one side", () => {
    const table = raised(cast("wall-of-ice", COLD, KEPT_UP), [9.5, 5.5, Math.PI / 2], ["in"], [1, 4]);
    expect([between(table), walksWest(table), table.of("in").hp]).toEqual([{ sight: false, shots: false }, false, 26]);
  });

  it("Wall of Stone shuts in only a creature that fails its save", () => {
    const wall = cast("wall-of-stone", undefined, KEPT_UP);
    expect([1, 20].map((die) => raised(wall, [9, 5], ["in"], [die]).of("in").reactionUsed)).toEqual([false, true]);
    expect(between(raised(wall, [9, 5], ["in"], [1])).sight).toBe(false);
  });
});
