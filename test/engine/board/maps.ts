import fc from "fast-check";
import { boardOf } from "../../../src/engine/board/board.js";
import { boardFromRows } from "../../../src/engine/board/notation.js";
import { type BoardData, type Body, DIAGONAL_RULES, type Grid, type Wall } from "../../../src/engine/board/types.js";

export const SEEDED = { seed: 7, numRuns: 100 };

export const HEX_GRIDS: Grid[] = (["rows", "columns"] as const).flatMap((staggered) =>
  (["odd", "even"] as const).map((shifted) => ({ kind: "hex" as const, staggered, shifted })),
);
export const GRIDS: Grid[] = [
  ...DIAGONAL_RULES.map((diagonals) => ({ kind: "square" as const, diagonals })),
  ...HEX_GRIDS,
];

export function at(x: number, y: number, span = 1, z = 0): Body {
  return { position: { x, y, z }, span };
}

export function wall(x0: number, y0: number, x1: number, y1: number, extra: Partial<Wall> = {}): Wall {
  return { from: { x: x0, y: y0 }, to: { x: x1, y: y1 }, solid: true, sight: "blocked", ...extra };
}

/** A map on one line, such as `a.#/..b`. A letter is a creature; a large one repeats its letter in each cell. */
export function sketch(text: string, extra: Partial<BoardData> = {}) {
  const rows = text.split("/");
  const board = boardOf(boardFromRows(rows, extra));
  const cells = rows.join("");
  const bodies: Record<string, Body> = {};
  for (const letter of new Set(cells.match(/[a-z]/g))) {
    const span = Math.sqrt(cells.split(letter).length - 1);
    bodies[letter] = { position: board.positionOf(cells.indexOf(letter)), span };
  }
  return { board, bodies, a: bodies.a!, b: bodies.b!, c: bodies.c! };
}

export const SIZE = 12;
export const anyBody = fc
  .tuple(fc.nat(SIZE - 4), fc.nat(SIZE - 4), fc.constantFrom(1, 1, 1, 2, 3))
  .map((args) => at(...args));
export const anyRows = fc.array(
  fc.string({ unit: fc.constantFrom(..."......##~"), minLength: SIZE, maxLength: SIZE }),
  { minLength: SIZE, maxLength: SIZE },
);
const quarter = fc.integer({ min: -8, max: 4 * SIZE + 8 }).map((quarters) => quarters / 4);
export const anyWalls = fc.array(
  fc.tuple(quarter, quarter, quarter, quarter).map((ends) => wall(...ends)),
  { maxLength: 5 },
);
export const anyBoard = fc
  .tuple(anyRows, anyWalls, fc.constantFrom(...GRIDS))
  .map(([rows, walls, grid]) => boardOf(boardFromRows(rows, { walls, grid })));
