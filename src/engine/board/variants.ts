/** A board as it is for one who gets over or through what stops others. Each is kept for as long as its board is. */
import { entryIn } from "../maps.js";
import { lineageOf } from "./doors.js";
import type { BoardData } from "./types.js";

const known = new WeakMap<BoardData, Map<number, BoardData>>();

function variantOf(data: BoardData, key: number, make: () => BoardData): BoardData {
  return entryIn(
    entryIn(known, data, () => new Map()),
    key,
    make,
  );
}

/** Without its ledges, and without the walls that are at most this many feet high. */
export function levelled(data: BoardData, feet: number): BoardData {
  return variantOf(data, feet, () => {
    const walls = data.walls.filter(({ top = Infinity }) => top > feet);
    return walls.length === data.walls.length && !data.ledges?.length ? data : { ...data, walls, ledges: [] };
  });
}

/** With nothing solid on it but walls of force, which stop even a ghost. */
export function bare(data: BoardData): BoardData {
  const { root } = lineageOf(data);
  return variantOf(root, Infinity, () => {
    const walls = root.walls.filter(({ conjured, sight }) => conjured && sight === "open");
    return { ...root, walls, openDoors: [], rock: [], ledges: [] };
  });
}

const topsByRoot = new WeakMap<BoardData, readonly number[]>();

/** Feet: the highest of the solid walls that are no higher than `feet`, or 0. */
export function highestWall(data: BoardData, feet: number): number {
  const { root } = lineageOf(data);
  const tops = entryIn(topsByRoot, root, () =>
    [...new Set(root.walls.map(({ solid, top = Infinity }) => (solid ? top : 0)))].sort((a, b) => b - a),
  );
  return tops.find((top) => top <= feet) ?? 0;
}
