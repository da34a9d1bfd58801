import type { Lighting } from "../board/lighting.js";
import { boardFromRows, MAP_SYMBOLS } from "../board/notation.js";
import type { BoardData, Wall } from "../board/types.js";
import type { Random } from "./random.js";

/** Columns at each end that stay clear for the creatures to start in. */
export const START_COLUMNS = 5;

/** The west half of a map. The east half is its mirror image. */
class Half {
  readonly cells: string[][];
  readonly walls: Wall[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.cells = Array.from({ length: height }, () => new Array<string>(width).fill(MAP_SYMBOLS.floor));
  }

  fill(symbol: string, left: number, top: number, across: number, down: number): void {
    for (const row of this.cells.slice(top, top + down)) row.fill(symbol, left, left + across);
  }

  scatter(random: Random, symbol: string, count: number, size: number): void {
    for (let placed = 0; placed < count; placed++) {
      this.fill(symbol, random.between(START_COLUMNS, this.width - 1), random.between(0, this.height - 1), size, size);
    }
  }

  mirrored(): BoardData {
    const flip = ({ x, y }: Wall["from"]): Wall["from"] => ({ x: 2 * this.width - x, y });
    const opposite = this.walls.map((wall) => ({ ...wall, from: flip(wall.from), to: flip(wall.to) }));
    const rows = this.cells.map((row) => [...row, ...row.toReversed()].join(""));
    return boardFromRows(rows, { walls: [...this.walls, ...opposite] });
  }
}

/** Open ground with patches of difficult terrain, and single pillars if asked for. */
export function fieldMap(random: Random, pillars: number): BoardData {
  const half = new Half(random.between(8, 12), random.between(13, 17));
  half.scatter(random, MAP_SYMBOLS.difficult, random.between(0, 3), 2);
  half.scatter(random, MAP_SYMBOLS.rock, pillars, 1);
  return half.mirrored();
}

/** A room at each end. Passages through rock lead to a hall, which a wall with open and closed doors divides. */
export function dungeonMap(random: Random): BoardData {
  const half = new Half(random.between(10, 12), random.between(11, 14));
  const { width, height } = half;
  const thickness = random.between(1, 2);
  const middle = Math.floor(height / 2);
  half.fill(MAP_SYMBOLS.rock, START_COLUMNS, 0, thickness, height);
  half.fill(MAP_SYMBOLS.floor, START_COLUMNS, random.between(1, middle - 2), thickness, 2);
  half.fill(MAP_SYMBOLS.floor, START_COLUMNS, random.between(middle + 1, height - 2), thickness, random.between(1, 2));

  const x = width - random.between(1, 2);
  const openDoors = [random.between(0, middle - 1), random.between(middle, height - 2)];
  const wideDoor = random.pick(openDoors);
  for (let y = 0; y < height; y++) {
    if (openDoors.includes(y) || y === wideDoor + 1) continue;
    half.walls.push({ from: { x, y }, to: { x, y: y + 1 }, solid: true, sight: "blocked" });
  }
  return half.mirrored();
}

/** The cells of a box in the west half, and those of its mirror image. */
function mirroredCells({ width }: Half, left: number, top: number, across: number, down: number): number[] {
  const cells = new Set<number>();
  for (let y = top; y < top + down; y++)
    for (let x = left; x < left + across; x++) cells.add(2 * width * y + x).add(2 * width * (y + 1) - 1 - x);
  return [...cells];
}

const TORCH = { bright: 20, dim: 40 };
/** Rows of the breach in each wall, and of the ford. */
const PASSAGE = 2;

/**
 * A walled yard at each end, with two closed doors and a breach in one corner for those that open none. Between them
 * lie two ledges and a stream with a ford. It is night, and half the maps have a torch on each side of the stream.
 */
export function wildsMap(random: Random): { board: BoardData; lighting: Lighting } {
  const half = new Half(random.between(12, 13), random.between(12, 14));
  const { width, height } = half;
  const middle = Math.floor(height / 2);
  const breach = random.pick([0, height - PASSAGE]);
  const doors = [random.between(PASSAGE, middle - 1), random.between(middle + 1, height - PASSAGE - 1)];
  for (let y = 0; y < height; y++) {
    if (y >= breach && y < breach + PASSAGE) continue;
    const line = { from: { x: START_COLUMNS, y }, to: { x: START_COLUMNS, y: y + 1 } };
    half.walls.push({ ...line, solid: true, sight: "blocked", ...(doors.includes(y) && { door: "closed" }) });
  }

  const z = random.between(1, 2);
  const ledge = mirroredCells(half, START_COLUMNS + 2, random.between(PASSAGE, height - PASSAGE - 3), 2, 3);
  const [across, ford] = [random.between(1, 2), random.between(0, height - PASSAGE)];
  const water = [
    ...mirroredCells(half, width - across, 0, across, ford),
    ...mirroredCells(half, width - across, ford + PASSAGE, across, height - ford - PASSAGE),
  ];
  const y = random.between(0, height - 1);
  const torches = random.pick([[], [width - 3, width + 2]]);
  return {
    board: { ...half.mirrored(), water, ledges: ledge.map((cell) => ({ cell, z })) },
    lighting: { ambient: "dark", lamps: torches.map((x) => ({ ...TORCH, position: { x, y, z: 0 } })) },
  };
}
