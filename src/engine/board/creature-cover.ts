/** The corner rule for creatures in the way, each taken as a square, which is exact on a square grid and close on hexes. */
import { type Geometry, middleX, middleY } from "./geometry.js";
import type { Body } from "./types.js";

/** Cell widths by which corners are drawn in, so that a ray along a creature's edge is clear. */
const OWN_INSET = 0.02;
export const TARGET_INSET = 0.1;
const SIGNS_X = [-1, 1, 1, -1];
const SIGNS_Y = [-1, -1, 1, 1];

/** A centre, and half an edge. */
export interface Square {
  readonly x: number;
  readonly y: number;
  readonly half: number;
}

export function squareOf(geometry: Geometry, body: Body): Square {
  // Begun with `x`, it would share its shape with every `GridPosition`, and their whole numbers would be kept as fractions.
  return { half: geometry.footprint(body.span).half, x: middleX(geometry, body), y: middleY(geometry, body) };
}

/** Whether the line from (`x`, `y`) along (`dx`, `dy`) passes through the square of this half edge around (0, 0). */
export function crossesSquare(x: number, y: number, dx: number, dy: number, half: number): boolean {
  if (Math.abs(x * dy - y * dx) >= half * (Math.abs(dx) + Math.abs(dy))) return false;
  return Math.abs(2 * x + dx) < 2 * half + Math.abs(dx) && Math.abs(2 * y + dy) < 2 * half + Math.abs(dy);
}

/** The creatures that some ray from `a` to `b` might meet. */
function obstaclesBetween(geometry: Geometry, a: Body, b: Body, creatures: readonly Body[]): Square[] {
  const x = middleX(geometry, a);
  const y = middleY(geometry, a);
  const dx = middleX(geometry, b) - x;
  const dy = middleY(geometry, b) - y;
  const margin = Math.max(a.span, b.span) / 2;
  // On any grid a creature lies within its span of its top-left cell, which rules out most in whole numbers.
  const left = Math.min(a.position.x - a.span, b.position.x - b.span);
  const top = Math.min(a.position.y - a.span, b.position.y - b.span);
  const right = Math.max(a.position.x + a.span, b.position.x + b.span);
  const bottom = Math.max(a.position.y + a.span, b.position.y + b.span);
  const obstacles: Square[] = [];
  for (const other of creatures) {
    const { position, span } = other;
    if (position.x - span >= right || position.x + span <= left) continue;
    if (position.y - span >= bottom || position.y + span <= top || other === a || other === b) continue;
    const offX = x - middleX(geometry, other);
    const offY = y - middleY(geometry, other);
    if (!crossesSquare(offX, offY, dx, dy, span / 2 + margin)) continue;
    if (geometry.gap(a, other) === 0 || geometry.gap(b, other) === 0) continue;
    const share = -(offX * dx + offY * dy) / (dx * dx + dy * dy);
    const heightOver = a.position.z + (b.position.z - a.position.z) * share - position.z;
    if (heightOver >= -0.5 && heightOver <= span - 0.5) obstacles.push(squareOf(geometry, other));
  }
  return obstacles;
}

/** Whether every corner of the cell at (`dx`, `dy`) from the point (`x`, `y`) is in clear view. */
export function seesWholeCell(
  x: number,
  y: number,
  dx: number,
  dy: number,
  half: number,
  obstacles: Square[],
): boolean {
  for (const obstacle of obstacles) {
    for (let n = 0; n < SIGNS_X.length; n++) {
      const rayX = dx + SIGNS_X[n]! * half;
      const rayY = dy + SIGNS_Y[n]! * half;
      if (crossesSquare(x - obstacle.x, y - obstacle.y, rayX, rayY, obstacle.half)) return false;
    }
  }
  return true;
}

/** `creatures` may hold the attacker and the target; they and whoever shares their cells are not in the way. */
export function creaturesGiveCover(geometry: Geometry, a: Body, b: Body, creatures: readonly Body[]): boolean {
  if (geometry.gap(a, b) <= 1) return false;
  const obstacles = obstaclesBetween(geometry, a, b, creatures);
  if (obstacles.length === 0) return false;

  const attacker = squareOf(geometry, a);
  const target = squareOf(geometry, b);
  const cellHalf = geometry.footprint(1).half;
  // The most exposed cell of a large target is at one of its corners.
  const targetCells = b.span === 1 ? 1 : SIGNS_X.length;
  for (let corner = 0; corner < SIGNS_X.length; corner++) {
    const x = attacker.x + SIGNS_X[corner]! * (attacker.half - OWN_INSET);
    const y = attacker.y + SIGNS_Y[corner]! * (attacker.half - OWN_INSET);
    for (let cell = 0; cell < targetCells; cell++) {
      const dx = target.x + SIGNS_X[cell]! * (target.half - cellHalf) - x;
      const dy = target.y + SIGNS_Y[cell]! * (target.half - cellHalf) - y;
      if (seesWholeCell(x, y, dx, dy, cellHalf - TARGET_INSET, obstacles)) return false;
    }
  }
  return true;
}
