/** The corner rule for creatures in the way, each taken as a square so that nothing is allocated on a hot path. */
import { type Geometry, middleX, middleY } from "./geometry.js";
import type { Body } from "./types.js";

/** Cell widths by which corners are drawn in, so that a ray along a creature's edge is clear. */
const OWN_INSET = 0.02;
const TARGET_INSET = 0.1;
const SIGNS_X = [-1, 1, 1, -1];
const SIGNS_Y = [-1, -1, 1, 1];

/** Whether the line from (`x`, `y`) along (`dx`, `dy`) passes through the square of this half edge around (0, 0). */
function crossesSquare(x: number, y: number, dx: number, dy: number, half: number): boolean {
  if (Math.min(x, x + dx) >= half || Math.max(x, x + dx) <= -half) return false;
  if (Math.min(y, y + dy) >= half || Math.max(y, y + dy) <= -half) return false;
  return Math.abs(x * dy - y * dx) < half * (Math.abs(dx) + Math.abs(dy));
}

function standsBetween(geometry: Geometry, a: Body, b: Body, other: Body): boolean {
  const x = middleX(geometry, a) - middleX(geometry, other);
  const y = middleY(geometry, a) - middleY(geometry, other);
  const dx = middleX(geometry, b) - middleX(geometry, a);
  const dy = middleY(geometry, b) - middleY(geometry, a);
  const { half } = geometry.footprint(other.span);
  if (!crossesSquare(x, y, dx, dy, half + Math.max(a.span, b.span) / 2)) return false;
  if (geometry.gap(a, other) === 0 || geometry.gap(b, other) === 0) return false;

  const share = -(x * dx + y * dy) / (dx * dx + dy * dy);
  const heightOver = a.position.z + (b.position.z - a.position.z) * share - other.position.z;
  return heightOver >= -0.5 && heightOver <= other.span - 0.5;
}

function rayIsBlocked(geometry: Geometry, x: number, y: number, toX: number, toY: number, others: Body[]): boolean {
  for (const other of others) {
    const { half } = geometry.footprint(other.span);
    if (crossesSquare(x - middleX(geometry, other), y - middleY(geometry, other), toX - x, toY - y, half)) return true;
  }
  return false;
}

function hasClearView(geometry: Geometry, x: number, y: number, target: Body, others: Body[]): boolean {
  const cellHalf = geometry.footprint(1).half;
  const toOuterCell = geometry.footprint(target.span).half - cellHalf;
  const toCorner = cellHalf - TARGET_INSET;
  for (let cell = 0; cell < (target.span === 1 ? 1 : SIGNS_X.length); cell++) {
    const cellX = middleX(geometry, target) + SIGNS_X[cell]! * toOuterCell;
    const cellY = middleY(geometry, target) + SIGNS_Y[cell]! * toOuterCell;
    let clear = true;
    for (let n = 0; clear && n < SIGNS_X.length; n++) {
      clear = !rayIsBlocked(geometry, x, y, cellX + SIGNS_X[n]! * toCorner, cellY + SIGNS_Y[n]! * toCorner, others);
    }
    if (clear) return true;
  }
  return false;
}

/** `creatures` may hold the attacker and the target; they and whoever shares their cells are not in the way. */
export function creaturesGiveCover(geometry: Geometry, a: Body, b: Body, creatures: readonly Body[]): boolean {
  if (geometry.gap(a, b) <= 1) return false;
  let between: Body[] | undefined;
  for (const other of creatures) if (standsBetween(geometry, a, b, other)) (between ??= []).push(other);
  if (!between) return false;

  const toCorner = geometry.footprint(a.span).half - OWN_INSET;
  for (let n = 0; n < SIGNS_X.length; n++) {
    const x = middleX(geometry, a) + SIGNS_X[n]! * toCorner;
    const y = middleY(geometry, a) + SIGNS_Y[n]! * toCorner;
    if (hasClearView(geometry, x, y, b, between)) return false;
  }
  return true;
}
