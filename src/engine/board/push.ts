import type { Board } from "./board.js";
import { shifted, TOLERANCE } from "./geometry.js";
import type { Body, GridPosition, Point } from "./types.js";

/** Tilts a line that would run exactly between two cells, so that it always picks the same one. */
const TIE_BREAK: Point = { x: 1e-4, y: 2e-4 };

function headingOf(board: Board, from: Point, to: Point): Point {
  const heading = { x: to.x - from.x, y: to.y - from.y };
  const { grid } = board.data;
  if (grid.kind === "hex" || grid.diagonals !== "illegal") return heading;
  return Math.abs(heading.x) >= Math.abs(heading.y) ? { x: heading.x, y: 0 } : { x: 0, y: heading.y };
}

/** The cells that a creature enters when it is pushed straight away, or pulled for negative `feet`, until it is stopped. */
export function pushPath(
  board: Board,
  body: Body,
  awayFrom: Body,
  feet: number,
  blockers: readonly Body[],
): GridPosition[] {
  const { position, span } = body;
  const heading = headingOf(board, board.centreOf(awayFrom), board.centreOf(body));
  const steps = board.geometry.stepsAlong(heading.x, heading.y);
  if (steps < TOLERANCE) return [];

  const start = shifted(board.geometry.centreOfCell(position.x, position.y), TIE_BREAK);
  const inTheWay = [awayFrom, ...blockers.filter((blocker) => blocker !== body)];
  const path: GridPosition[] = [];
  for (let cell = board.indexOf(position.x, position.y); ;) {
    const next = board.cellAt(shifted(start, heading, (Math.sign(feet) * (path.length + 1)) / steps));
    if (!board.stepsFrom(cell, span, position.z).some(({ to }) => to === next)) return path;
    const entered = board.positionOf(next, position.z);
    if (board.travelFeet({ position, span: 1 }, { position: entered, span: 1 }) > Math.abs(feet) + TOLERANCE)
      return path;
    if (inTheWay.some((other) => board.overlaps({ position: entered, span }, other))) return path;
    path.push(entered);
    cell = next;
  }
}
