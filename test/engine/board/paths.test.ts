import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardOf } from "../../../src/engine/board/board.js";
import { distanceField } from "../../../src/engine/board/distance-field.js";
import { openBoard } from "../../../src/engine/board/notation.js";
import { pushPath } from "../../../src/engine/board/push.js";
import { anyBoard, anyBody, GRIDS, SEEDED, SIZE, sketch, wall } from "./maps.js";

const anyCell = fc.nat(SIZE * SIZE - 1);

describe("a distance field", () => {
  it.each([
    ["open floor", "a..b", 15],
    ["mud", "a~~b", 25],
    ["the way round mud", "a~~b/....", 15],
    ["the way round rock, corners uncut", "a#b/...", 20],
    ["a sealed room", "a#b", Infinity],
  ])("measures %s", (_, text, feet) => {
    const { board, a, b } = sketch(text);
    expect(distanceField(board, board.cellsOf(a), 1).feetTo(board.cellsOf(b)[0]!)).toBe(feet);
  });

  it("lets a flyer pass over mud, and starts from the nearest source", () => {
    const { board } = sketch(".~~....");
    expect(distanceField(board, [0], 1, { flying: true }).feetTo(3)).toBe(15);
    expect(distanceField(board, [0, 6], 1).feetTo(3)).toBe(15);
  });

  it("stops at a limit, and can go on afterwards", () => {
    const field = distanceField(sketch(".~~.").board, [0], 1);
    expect([field.feetTo(3, 20), field.feetTo(3, 25), field.feetTo(3, 20)]).toEqual([Infinity, 25, Infinity]);
  });

  it.each(GRIDS)("finds by search what it knows by formula on open ground: %o", (grid) => {
    const open = distanceField(boardOf(openBoard(SIZE, SIZE, { grid })), [30], 1);
    const searched = distanceField(boardOf(openBoard(SIZE, SIZE, { grid, walls: [wall(0, 0, 0, 0.1)] })), [30], 1);
    for (let cell = 0; cell < SIZE * SIZE; cell++) expect(searched.feetTo(cell)).toBeCloseTo(open.feetTo(cell));
  });

  it("answers the same in any order of questions", () => {
    const questions = fc.array(fc.tuple(anyCell, fc.nat(90)), { maxLength: 6 });
    fc.assert(
      fc.property(anyBoard, anyCell, questions, (board, source, asked) => {
        const field = distanceField(board, [source], 1);
        for (const [cell, limit] of asked) {
          const feet = distanceField(boardOf({ ...board.data }), [source], 1).feetTo(cell);
          expect(field.feetTo(cell, limit)).toBe(feet <= limit + 1e-6 ? feet : Infinity);
        }
      }),
      SEEDED,
    );
  });
});

describe("a push", () => {
  it.each([
    ["goes straight away", "ab....", 10, ["2,0", "3,0"]],
    ["follows a diagonal", "a.../.b../..../....", 10, ["2,2", "3,3"]],
    ["ignores mud", "ab~~.", 10, ["2,0", "3,0"]],
    ["ends at rock", "ab.#.", 15, ["2,0"]],
    ["ends at a creature", "ab.c.", 15, ["2,0"]],
    ["ends at the map's edge", "ab.", 15, ["2,0"]],
    ["pulls no farther than next to the puller", "a..b", -25, ["2,0", "1,0"]],
  ])("%s", (_, text, feet, cells) => {
    const { board, bodies, a, b } = sketch(text);
    expect(pushPath(board, b, a, feet, Object.values(bodies)).map(({ x, y }) => `${x},${y}`)).toEqual(cells);
  });

  it("only takes steps that a creature could walk", () => {
    fc.assert(
      fc.property(anyBoard, anyBody, anyBody, fc.integer({ min: -30, max: 30 }), (board, body, from, feet) => {
        const path = pushPath(board, body, from, feet, []);
        const cells = [body.position, ...path].map(({ x, y }) => board.indexOf(x, y));
        expect(path.length).toBeLessThanOrEqual(Math.abs(feet) / 5);
        for (let n = 1; n < cells.length; n++) {
          expect(board.stepsFrom(cells[n - 1]!, body.span).map(({ to }) => to)).toContain(cells[n]);
        }
      }),
      SEEDED,
    );
  });
});
