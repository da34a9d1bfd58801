import { TOLERANCE } from "./geometry.js";
import type { Surroundings } from "./surroundings.js";
import type { Point } from "./types.js";

/**
 * Of the centres of a footprint that walls or rock cut up, those where the creature is. A token that only overhangs a
 * wall is where its middle and most of its cells are. Any other squeezes, and is in its top-left cell, by which it moves.
 */
export function squeezedInto(board: Surroundings, centres: readonly Point[], z: number): Point[] {
  const mean = (axis: "x" | "y"): number => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length;
  const middle = { x: mean("x"), y: mean("y") };
  const onFloor = centres.filter((centre) => board.isFloor(board.cellAt(centre)));
  const aroundMiddle = onFloor.filter(
    (centre) => board.isWalkable(centre, middle, z) && board.isWalkable(middle, centre, z),
  );
  if (2 * aroundMiddle.length > centres.length) return aroundMiddle;

  const reached = new Set([onFloor[0] ?? centres[0]!]);
  for (const from of reached) {
    for (const to of onFloor) {
      const shareEdge = Math.hypot(to.x - from.x, to.y - from.y) <= 1 + TOLERANCE;
      if (shareEdge && !reached.has(to) && board.isWalkable(from, to, z)) reached.add(to);
    }
  }
  return [...reached];
}
