import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGrid, GRID_DIAGONALS, GRID_TYPES } from "../../sandbox/host/canvas/grid.js";
import { DEFAULT_GRID } from "../../sandbox/host/documents/scene.js";
import { setUpTable } from "../support/table.js";

const { HEXODDR, HEXEVENR, HEXODDQ, HEXEVENQ } = GRID_TYPES;

describe("the stand-in's grids", () => {
  it.each([
    ["EQUIDISTANT", 20],
    ["EXACT", 5 + 15 * Math.SQRT2],
    ["APPROXIMATE", 27.5],
    ["RECTILINEAR", 35],
    ["ALTERNATING_1", 25],
    ["ALTERNATING_2", 30],
  ])("measures three diagonals and a straight step under %s", (rule, feet) => {
    const grid = createGrid(DEFAULT_GRID, () => GRID_DIAGONALS[rule]);
    expect(
      grid.measurePath([
        { i: 0, j: 0 },
        { i: 3, j: 4 },
      ]).distance,
    ).toBeCloseTo(feet);
  });

  it.each([HEXODDR, HEXEVENR, HEXODDQ, HEXEVENQ])(
    "gives a hexagon of type %i six neighbours, and finds it again",
    (type) => {
      const grid = createGrid({ ...DEFAULT_GRID, type }, () => 0);
      const property = fc.property(fc.nat(40), fc.nat(40), (i, j) => {
        const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => ({ i: i + down, j: j + right })));
        expect(around.filter((cell) => grid.measurePath([{ i, j }, cell]).distance === 5)).toHaveLength(6);
        expect(grid.getOffset(grid.getCenterPoint({ i, j }))).toEqual({ i, j });
      });
      fc.assert(property, { seed: 1, numRuns: 30 });
    },
  );
});

describe("the stand-in's movement", () => {
  /** A goblin in the second row, and waypoints for it by column. */
  async function goblinOn(spec = {}, others = []) {
    const table = await setUpTable({ tokens: [{ id: "goblin", actor: "goblin", at: [0, 1] }, ...others], ...spec });
    const goblin = table.token("goblin");
    const start = goblin.position.x;
    const to = (...columns) => columns.map((column) => ({ x: start + 100 * column, action: "walk" }));
    return { table, goblin, to, columnOf: ({ x }) => (x - start) / 100 };
  }

  it("resolves at the first checkpoint on 13, and at the end on 14", async () => {
    for (const [generation, reached] of [
      [13, 1],
      [14, 3],
    ]) {
      const { table, goblin, to, columnOf } = await goblinOn({ habits: { generation } });
      expect(await goblin.move(to(1, 2, 3))).toBe(true);
      expect(columnOf(goblin._source)).toBe(reached);
      await table.settle();
      expect([columnOf(goblin), goblin.movement.state]).toEqual([3, "completed"]);
    }
  });

  it("shows the old coordinates until the animation ends", async () => {
    const { goblin, to, columnOf } = await goblinOn();
    await goblin.move(to(2));
    expect([columnOf(goblin), columnOf(goblin._source)]).toEqual([0, 2]);
    await goblin.object.movementAnimationPromise;
    expect(columnOf(goblin)).toBe(2);
  });

  const across = { from: [3, 0], to: [3, 3] };
  it.each([
    ["a wall", { walls: [across] }, [], 2],
    ["a closed door", { walls: [{ ...across, door: 1 }] }, [], 2],
    ["an open door", { walls: [{ ...across, door: 1, ds: 1 }] }, [], 5],
    ["a wall that blocks from this side, its right", { walls: [{ ...across, dir: 2 }] }, [], 2],
    ["a wall that blocks from the other side", { walls: [{ ...across, dir: 1 }] }, [], 5],
    ["rock", { map: ["......", "....#.", "......"] }, [], 3],
    ["an enemy", {}, [{ id: "hero", actor: "fighter", at: [2, 1] }], 1],
    ["an ally", {}, [{ id: "wolf", actor: "wolf", at: [2, 1] }], 5],
  ])("walks towards %s", async (_, spec, others, reached) => {
    const { goblin, to, columnOf } = await goblinOn({ ...spec, habits: { generation: 14 } }, others);
    expect(await goblin.move(to(5))).toBe(reached === 5);
    expect(columnOf(goblin._source)).toBe(reached);
  });

  it("stops at the next checkpoint when the game is paused", async () => {
    const { table, goblin, to, columnOf } = await goblinOn();
    await goblin.move(to(1, 2, 3));
    game.togglePause(true);
    await table.settle();
    expect([columnOf(goblin), goblin.movement.state, goblin.movement.pending.waypoints.length]).toEqual([
      1,
      "stopped",
      2,
    ]);
  });

  it("doubles the cost of difficult terrain, in the scene's units", async () => {
    const { goblin, to } = await goblinOn({ map: ["....", ".~~.", "...."], grid: { distance: 1.5, units: "m" } });
    const path = goblin.object.createTerrainMovementPath(to(0, 3));
    expect(goblin.object.measureMovementPath(path)).toEqual({ distance: 4.5, cost: 7.5 });
  });
});
