import { describe, expect, it } from "vitest";
import { catches, emanationOf } from "../../../src/engine/board/areas.js";
import { boardOf } from "../../../src/engine/board/board.js";
import { distanceField } from "../../../src/engine/board/distance-field.js";
import { boardFromRows, openBoard } from "../../../src/engine/board/notation.js";

const at = (x, y) => ({ position: { x, y, z: 0 }, span: 1 });
const sphere = (size, spreads) => ({
  area: { shape: "sphere", size, spreads },
  origin: { x: 1.5, y: 0.5 },
  z: 0,
  direction: 0,
});

describe("an area that spreads round corners", () => {
  // From the origin at o, the only way to a leads through the gap in column 4, and s is sealed off.
  const board = boardOf(boardFromRows([".o......", "####.###", ".a...#..", "######..", "#s#....."]));

  it("reaches what a plain one does not", () => {
    expect([sphere(20, true), sphere(20, false)].map((area) => catches(board, area, at(1, 2)))).toEqual([true, false]);
  });

  it("does not enter a sealed room", () => {
    expect(catches(board, sphere(30, true), at(1, 4))).toBe(false);
  });

  it("does not leave its shape to get round", () => {
    // The gap is 3.2 cells from the origin, and the creature 2.
    expect(catches(board, sphere(15, true), at(1, 2))).toBe(false);
  });

  it("does so around a creature too", () => {
    const cloud = (spreads) => emanationOf(board, { shape: "emanation", size: 15, spreads }, at(1, 0));
    expect([true, false].map((spreads) => catches(board, cloud(spreads), at(1, 2)))).toEqual([true, false]);
  });

  it("is stopped by a shut door, and not by stairs", () => {
    const rows = [".o......", "####.###", ".a...#.."];
    const door = { from: { x: 4, y: 1 }, to: { x: 5, y: 1 }, solid: true, sight: "blocked", door: "closed" };
    const boards = [{ walls: [door] }, { stairs: [12] }].map((extra) => boardOf(boardFromRows(rows, extra)));
    expect(boards.map((each) => catches(each, sphere(20, true), at(1, 2)))).toEqual([false, true]);
  });
});

describe("a walk towards a place", () => {
  it("crosses a one-way wall from the side that the walker is on", () => {
    const walls = [{ from: { x: 3, y: 0 }, to: { x: 3, y: 1 }, solid: true, sight: "blocked", blocksFrom: "left" }];
    const board = boardOf(openBoard(6, 1, { walls }));
    expect([true, false].map((towards) => distanceField(board, [5], 1, { towards }).feetTo(0))).toEqual([25, Infinity]);
  });

  it("pays for the cells that it enters", () => {
    const board = boardOf(boardFromRows(["..~"]));
    expect([true, false].map((towards) => distanceField(board, [2], 1, { towards }).feetTo(0))).toEqual([15, 10]);
  });
});
