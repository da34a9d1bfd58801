import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardOf } from "../../../src/engine/board/board.js";
import { checkCombatantCount } from "../../../src/engine/board/limits.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import type { DiagonalRule } from "../../../src/engine/board/types.js";
import { at, HEX_GRIDS, SEEDED, sketch, wall } from "./maps.js";

const square = (diagonals: DiagonalRule) => boardOf(openBoard(20, 20, { grid: { kind: "square", diagonals } }));

describe("square grids", () => {
  it.each([
    ["equidistant", 25, 5, [5, 5]],
    ["exact", 10 + 15 * Math.SQRT2, 5, [5 * Math.SQRT2, 5 * Math.SQRT2]],
    ["approximate", 32.5, 5, [7.5, 7.5]],
    ["rectilinear", 40, 10, [10, 10]],
    ["alternating-1", 30, 5, [5, 10]],
    ["alternating-2", 35, 5, [10, 5]],
    ["illegal", 40, 10, [Infinity, Infinity]],
  ] as const)("measures %s diagonals", (rule, fiveByThree, cornerToCorner, [first, second]) => {
    const board = square(rule);
    expect(board.distance(at(0, 0), at(5, 3))).toBeCloseTo(fiveByThree);
    expect(board.distance(at(0, 0), at(1, 1))).toBe(cornerToCorner);
    expect(board.stepFeet(true, false, false)).toBeCloseTo(first);
    expect(board.stepFeet(true, false, true)).toBeCloseTo(second);
    expect(board.stepFeet(false, true, false)).toBeCloseTo(first);
    expect(board.stepFeet(false, true, true, false)).toBe(5);
    expect(board.stepsFrom(board.indexOf(3, 3), 1)).toHaveLength(rule === "illegal" ? 4 : 8);
  });

  it("measures between the nearest cells, and height as a third axis", () => {
    const board = square("equidistant");
    expect(board.distance(at(0, 0, 3), at(3, 2))).toBe(5);
    expect(board.distance(at(0, 0, 3), at(2, 2))).toBe(0);
    expect(board.distance(at(0, 0), at(1, 0, 1, 4))).toBe(20);
    expect(board.overlaps(at(0, 0, 2), at(1, 1))).toBe(true);
    expect(board.overlaps(at(0, 0, 2), at(1, 1, 1, 1))).toBe(false);
  });

  it("scales with the size of a cell", () => {
    expect(boardOf(openBoard(9, 9, { cellFeet: 10 })).distance(at(0, 0), at(3, 0))).toBe(30);
  });
});

describe.each(HEX_GRIDS)("a hex grid with $shifted $staggered shifted", (grid) => {
  const board = boardOf(openBoard(20, 20, { grid }));
  const body = fc.tuple(
    fc.integer({ min: 3, max: 13 }),
    fc.integer({ min: 3, max: 13 }),
    fc.integer({ min: 1, max: 5 }),
  );

  it("shifts the lines that it names", () => {
    const { x, y } = board.centreOf(at(1, 1));
    expect(grid.staggered === "rows" ? x : y).toBe(grid.shifted === "odd" ? 2 : 1.5);
  });

  it("has footprints of 1, 3, 7 and 12 cells", () => {
    expect([1, 2, 3, 4].map((span) => new Set(board.cellsOf(at(6, 7, span))).size)).toEqual([1, 3, 7, 12]);
  });

  it("measures as many cells as it takes steps between the nearest cells", () => {
    fc.assert(
      fc.property(body, body, (a, b) => {
        const goal = board.cellsOf(at(...b));
        let reached = new Set(board.cellsOf(at(...a)));
        let steps = 0;
        for (; !goal.some((cell) => reached.has(cell)); steps++) {
          reached = new Set([...reached].flatMap((cell) => board.stepsFrom(cell, 1).map(({ to }) => to)));
        }
        expect(board.distance(at(...a), at(...b))).toBe(steps * 5);
      }),
      SEEDED,
    );
  });
});

describe("steps", () => {
  const canStep = (text: string, walls = [] as ReturnType<typeof wall>[]) => {
    const { board, a, b } = sketch(text, { walls });
    return board.stepsFrom(board.cellsOf(a)[0]!, 1).some(({ to }) => to === board.cellsOf(b)[0]);
  };

  it("cuts no corner of rock or of a wall", () => {
    expect(canStep("a./.b")).toBe(true);
    expect(canStep("a#/.b")).toBe(false);
    expect(canStep("a./.b", [wall(1, 0, 1, 1)])).toBe(false);
    expect(canStep("a./.b", [wall(1, 0, 1, 0.9)])).toBe(true);
  });

  it("is stopped by a window, and not by a curtain", () => {
    expect(canStep("ab", [wall(1, 0, 1, 1, { sight: "open" })])).toBe(false);
    expect(canStep("ab", [wall(1, 0, 1, 1, { solid: false })])).toBe(true);
  });

  it("passes a one-way wall from its open side only", () => {
    // Looking down the screen, east is on the left.
    const southwards = [wall(1, 0, 1, 1, { blocksFrom: "left" })];
    expect(canStep("ab", southwards)).toBe(true);
    expect(canStep("ba", southwards)).toBe(false);
  });

  it("leaves, but does not enter, a cell whose centre is on a wall", () => {
    expect(canStep("ab", [wall(0, 0, 1, 1)])).toBe(true);
    expect(canStep("ba", [wall(0, 0, 1, 1)])).toBe(false);
  });

  it("fits a large creature only where all of it has room", () => {
    const { board } = sketch("...#./...../.....", { walls: [wall(1, 2, 1, 3)] });
    const fitting = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((cell) => board.fits(cell, 2));
    expect(fitting).toEqual([0, 1, 6, 7, 8]);
  });

  it("keeps a large creature out of a door one cell wide", () => {
    const { board } = sketch("..../..../....", { walls: [wall(2, 0, 2, 1), wall(2, 2, 2, 3)] });
    expect(board.stepsFrom(0, 2).map(({ to }) => board.positionOf(to).x)).toEqual([0]);
    expect(board.stepsFrom(board.indexOf(1, 1), 1)).toContainEqual({ to: board.indexOf(2, 1), diagonal: false });
  });

  it("charges a large creature for its worst cell", () => {
    const { board } = sketch(".../..~");
    expect([board.terrainFactor(0, 2), board.terrainFactor(1, 2), board.terrainFactor(1, 1)]).toEqual([1, 2, 1]);
  });
});

describe("limits", () => {
  it("takes a map at the limits, and refuses one past them", () => {
    const walls = Array.from({ length: 20_000 }, (_, n) =>
      wall(n % 500, 12 * Math.floor(n / 500), (n % 500) + 1, 12 * Math.floor(n / 500)),
    );
    const board = boardOf(openBoard(500, 500, { walls }));
    expect(board.canSee(at(0, 470), at(499, 499))).toBe(true);
    expect(board.canSee(at(0, 467), at(499, 499))).toBe(false);
    expect(() => boardOf(openBoard(1001, 1000))).toThrow("Limit.map");
    expect(() => boardOf(openBoard(500, 500, { walls: [...walls, walls[0]!] }))).toThrow("Limit.walls");
    expect(() => checkCombatantCount(200)).not.toThrow();
    expect(() => checkCombatantCount(201)).toThrow("Limit.combatants");
  });
});
