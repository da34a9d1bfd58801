import { cellCentres, type Geometry, middleX, middleY, TOLERANCE } from "./geometry.js";
import type { Body, Point } from "./types.js";

/** The cosine of the least angle around the target at which two hexes are opposite: about 154 degrees. */
const OPPOSITE_HEXES = -0.9;

/** Whether the line between two points enters and leaves the square around (0, 0) by opposite edges or corners. */
function crossesOppositeEdges(a: Point, b: Point, half: number): boolean {
  const crosses = (along: "x" | "y", across: "x" | "y"): boolean =>
    Math.min(a[along], b[along]) < -half &&
    Math.max(a[along], b[along]) > half &&
    [-half, half].every((edge) => {
      const share = (edge - a[along]) / (b[along] - a[along]);
      return Math.abs(a[across] + (b[across] - a[across]) * share) <= half + TOLERANCE;
    });
  return crosses("x", "y") || crosses("y", "x");
}

function areOppositeHexes(a: Point, b: Point): boolean {
  return a.x * b.x + a.y * b.y < OPPOSITE_HEXES * Math.hypot(a.x, a.y) * Math.hypot(b.x, b.y);
}

/** A large creature is opposite when any one of its cells is. */
export function standOpposite(geometry: Geometry, hex: boolean, a: Body, b: Body, target: Body): boolean {
  const fromTarget = ({ position, span }: Body): Point[] =>
    cellCentres(geometry, position.x, position.y, span).map(({ x, y }) => ({
      x: x - middleX(geometry, target),
      y: y - middleY(geometry, target),
    }));
  const cellsOfB = fromTarget(b);
  return fromTarget(a).some((first) =>
    cellsOfB.some((second) =>
      hex ? areOppositeHexes(first, second) : crossesOppositeEdges(first, second, target.span / 2),
    ),
  );
}
