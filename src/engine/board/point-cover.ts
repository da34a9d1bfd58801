/** The corner rule from an area's point of origin: count the blocked corners of the target's most exposed cell. */
import type { Board } from "./board.js";
import { crossesSquare, seesWholeCell, squareOf, TARGET_INSET } from "./creature-cover.js";
import { cellCentres, shifted } from "./geometry.js";
import type { AreaPlacement, Body, Cover, Point } from "./types.js";

/** The share of the way from a cell's centre to its corner. It stops short, so that a ray along a wall is clear. */
const INNER_CORNER = 1 - 2 * TARGET_INSET;

function coverOfWalls(board: Board, { origin, z }: AreaPlacement, cells: readonly Point[], toZ: number): Cover {
  const { corners } = board.geometry;
  const blockedIn = (cell: Point): number =>
    corners.filter((corner) => !board.isClear(origin, shifted(cell, corner, INNER_CORNER), z, toZ)).length;
  const fewest = Math.min(...cells.map(blockedIn));
  return fewest === 0 ? "none" : fewest <= corners.length / 2 ? "half" : "three-quarters";
}

/**
 * For a creature that the area catches. Walls are no cover from what spreads round corners. Whoever holds the origin or
 * shares the target's space is not in the way.
 */
export function coverFromPoint(
  board: Board,
  placement: AreaPlacement,
  target: Body,
  creatures: readonly Body[],
): Cover {
  const { geometry } = board;
  const { origin, z } = placement;
  const cells = cellCentres(geometry, target.position.x, target.position.y, target.span);
  const ofWalls =
    board.isOpen || placement.area.spreads ? "none" : coverOfWalls(board, placement, cells, target.position.z);
  if (ofWalls !== "none") return ofWalls;

  const middle = squareOf(geometry, target);
  const [dx, dy] = [middle.x - origin.x, middle.y - origin.y];
  const obstacles: (typeof middle)[] = [];
  for (const other of creatures) {
    const square = squareOf(geometry, other);
    const [x, y] = [origin.x - square.x, origin.y - square.y];
    if (!crossesSquare(x, y, dx, dy, square.half + middle.half) || geometry.gap(target, other) === 0) continue;
    if (Math.max(Math.abs(x), Math.abs(y)) < square.half - TARGET_INSET) continue;
    const share = -(x * dx + y * dy) / (dx * dx + dy * dy);
    const heightOver = z + (target.position.z - z) * share - other.position.z;
    if (heightOver >= -0.5 && heightOver <= other.span - 0.5)
      obstacles.push({ ...square, half: square.half - TARGET_INSET });
  }
  const half = geometry.footprint(1).half - TARGET_INSET;
  const isExposed = ({ x, y }: Point): boolean =>
    seesWholeCell(origin.x, origin.y, x - origin.x, y - origin.y, half, obstacles);
  return cells.some(isExposed) ? "none" : "half";
}
