import { CONE_SPREAD, halfWidthOfLine, sizeInCells } from "../../engine/board/areas.js";
import type { Board } from "../../engine/board/board.js";
import type { AreaPlacement, Point } from "../../engine/board/types.js";

const ARC_SEGMENTS = 12;
/** Cell widths between the rays that look for walls, which grows for an edge that would need too many. */
const RAY_SPACING = 0.1;
const MOST_RAYS_AN_EDGE = 60;
/** Cell widths within which a ray finds its wall. */
const RAY_PRECISION = 0.03;
const CONE_HALF_ANGLE = Math.atan(CONE_SPREAD);

/** A square of half-edge `half`, grown by `radius` on every side. With no square it is a circle. */
function roundedSquare(centre: Point, half: number, radius: number): Point[] {
  return [0, 1, 2, 3].flatMap((quarter) => {
    const x = centre.x + (quarter === 0 || quarter === 3 ? half : -half);
    const y = centre.y + (quarter < 2 ? half : -half);
    return Array.from({ length: radius > 0 ? ARC_SEGMENTS + 1 : 1 }, (_, segment) => {
      const angle = ((quarter + segment / ARC_SEGMENTS) * Math.PI) / 2;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  });
}

/** The corners of an area on open ground. */
function cornersOf(board: Board, { area, origin, direction, pitch = 0, span = 1 }: AreaPlacement): Point[] {
  const size = sizeInCells(board, area);
  const at = (ahead: number, aside: number): Point => ({
    x: origin.x + ahead * Math.cos(direction) - aside * Math.sin(direction),
    y: origin.y + ahead * Math.sin(direction) + aside * Math.cos(direction),
  });
  switch (area.shape) {
    case "sphere":
      return roundedSquare(origin, 0, size);
    case "emanation":
      return roundedSquare(origin, span / 2, size);
    case "cube":
      return roundedSquare(origin, size / 2, 0);
    case "cone": {
      const reach = size * Math.cos(Math.max(0, Math.abs(pitch) - CONE_HALF_ANGLE));
      const rim = Array.from({ length: ARC_SEGMENTS + 1 }, (_, segment) => {
        const angle = CONE_HALF_ANGLE * ((2 * segment) / ARC_SEGMENTS - 1);
        return at(reach * Math.cos(angle), size * Math.sin(angle));
      });
      return [origin, ...rim];
    }
    case "wall":
      return [at(-size / 2, -0.5), at(size / 2, -0.5), at(size / 2, 0.5), at(-size / 2, 0.5)];
    case "line": {
      const half = halfWidthOfLine(board, area);
      const reach = size * Math.cos(pitch);
      return [at(0, -half), at(reach, -half), at(reach, half), at(0, half)];
    }
  }
}

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The farthest point on the way to `end` that no wall parts from `origin`. */
function stopAtWall(board: Board, origin: Point, end: Point): Point {
  if (board.isClear(origin, end)) return end;
  let [near, far] = [origin, end];
  while (Math.hypot(far.x - near.x, far.y - near.y) > RAY_PRECISION) {
    const middle = between(near, far, 0.5);
    if (board.isClear(origin, middle)) near = middle;
    else far = middle;
  }
  return near;
}

/** What an area reaches from its origin, seen from above, in cell widths. */
export function outlineOf(board: Board, placement: AreaPlacement): Point[] {
  return cornersOf(board, placement).flatMap((from, index, corners) => {
    const to = corners[(index + 1) % corners.length]!;
    const length = Math.min(MOST_RAYS_AN_EDGE, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / RAY_SPACING));
    const edge = Array.from({ length }, (_, ray) => between(from, to, ray / length));
    return edge.map((end) => stopAtWall(board, placement.origin, end));
  });
}
