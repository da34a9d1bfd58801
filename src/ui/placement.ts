import { boardOf } from "../engine/board/board.js";
import type { Point } from "../engine/board/types.js";
import { display } from "../foundry/display.js";
import type { PlanView } from "../foundry/worker/planner.js";
import { dangerGrades } from "./overlay/draw-danger.js";
import { pictureOf } from "./overlay/picture.js";

export interface ScreenCorner {
  readonly left: number;
  readonly top: number;
}

interface Box extends ScreenCorner {
  readonly width: number;
  readonly height: number;
}

/** Pixels at the edges of the screen that Foundry's controls, navigation, sidebar and hotbar take. */
const MARGIN = { left: 110, top: 70, right: 360, bottom: 90 };
const PANEL_WIDTH = 340;
/** Pixels around a point of a plan that its ring and labels need. */
const CLEARANCE = 24;
/** Hiding another window is worse than hiding any plan. */
const WINDOW_COST = 1000;

export function besideSidebar(width = PANEL_WIDTH): ScreenCorner & { width: number } {
  return { width, top: MARGIN.top, left: Math.max(0, (globalThis.innerWidth ?? 0) - width - MARGIN.right) };
}

/** The corners of the map that a window fits into. One whose height changes should keep to the upper two. */
export function cornersFor({ width, height }: Box, rows: "upper" | "both"): ScreenCorner[] {
  const tops = rows === "upper" ? [MARGIN.top] : [MARGIN.top, innerHeight - height - MARGIN.bottom];
  return tops.flatMap((top) => [besideSidebar(width).left, MARGIN.left].map((left) => ({ left, top })));
}

/** Where on the screen a plan stops, strikes and passes, and the safest cells of a danger map that is shown. */
export function screenPointsOf({ state, id, chosen, map }: PlanView): Point[] {
  const { spots, routes } = pictureOf(state, id, chosen.steps);
  const { danger } = display();
  const [safest] = danger ? dangerGrades(danger) : [];
  const points = [
    ...spots.map(({ centre }) => centre),
    ...routes.flatMap((route) => route.points),
    ...(danger?.cells ?? []).flatMap(({ position, danger: hp }) =>
      safest?.includes(Math.round(hp)) ? boardOf(map.board).centreOf({ position, span: 1 }) : [],
    ),
  ];
  return points.map((point) => canvas.clientCoordinatesFromCanvas(map.toCanvas(point)));
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

export function countHidden(window: Box, points: readonly Point[]): number {
  const size = { width: 2 * CLEARANCE, height: 2 * CLEARANCE };
  return points.filter(({ x, y }) => overlap(window, { left: x - CLEARANCE, top: y - CLEARANCE, ...size })).length;
}

/** The corner at which a window hides least. It stays where it is unless another is better. */
export function clearestCorner(
  window: Box,
  corners: readonly ScreenCorner[],
  points: readonly Point[],
  others: readonly Box[],
): ScreenCorner {
  const costOf = ({ left, top }: ScreenCorner): number => {
    const moved = { left, top, width: window.width, height: window.height };
    return countHidden(moved, points) + WINDOW_COST * others.filter((other) => overlap(moved, other)).length;
  };
  return corners.reduce((best, corner) => (costOf(corner) < costOf(best) ? corner : best), window);
}
