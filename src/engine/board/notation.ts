/** Maps as rows of text: `.` is floor, `#` solid rock and `~` difficult terrain. */
import type { BoardData } from "./types.js";

export const MAP_SYMBOLS = { floor: ".", rock: "#", difficult: "~" } as const;
export const DIFFICULT_FACTOR = 2;
/** Cells: high enough to fly out of every melee reach. */
const DEFAULT_CEILING = 6;

export function openBoard(width: number, height: number, extra: Partial<BoardData> = {}): BoardData {
  const grid = { kind: "square", diagonals: "equidistant" } as const;
  return { grid, width, height, cellFeet: 5, ceiling: DEFAULT_CEILING, walls: [], rock: [], terrain: [], ...extra };
}

/** Any other symbol is floor, so that a test can mark where its creatures stand. */
export function boardFromRows(rows: readonly string[], extra: Partial<BoardData> = {}): BoardData {
  const symbols = rows.join("");
  const cellsWith = (symbol: string): number[] => {
    const cells: number[] = [];
    for (let cell = symbols.indexOf(symbol); cell >= 0; cell = symbols.indexOf(symbol, cell + 1)) cells.push(cell);
    return cells;
  };
  const terrain = cellsWith(MAP_SYMBOLS.difficult).map((cell) => ({ cell, factor: DIFFICULT_FACTOR }));
  return openBoard(rows[0]?.length ?? 0, rows.length, { rock: cellsWith(MAP_SYMBOLS.rock), terrain, ...extra });
}

/** The symbol of each cell, row by row. Terrain of any cost shows as difficult. */
export function symbolsOf({ width, height, rock, terrain }: BoardData): string[][] {
  const symbols = new Array<string>(width * height).fill(MAP_SYMBOLS.floor);
  for (const { cell } of terrain) symbols[cell] = MAP_SYMBOLS.difficult;
  for (const cell of rock) symbols[cell] = MAP_SYMBOLS.rock;
  return Array.from({ length: height }, (_, y) => symbols.slice(y * width, (y + 1) * width));
}
