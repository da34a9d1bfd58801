/** The ways to raise a wall that differ in whom it passes through. */
import { catches, sizeInCells } from "./areas.js";
import type { Board } from "./board.js";
import type { PointGroup } from "./placements.js";
import type { Area, AreaPlacement, Body } from "./types.js";

const DIRECTIONS = [0, 1, 2, 3].map((eighth) => (eighth * Math.PI) / 4);

/** Through one creature along the grid, or through two: at its full length, and no longer than that takes. */
function wallsThrough(board: Board, area: Area, body: Body, others: readonly Body[]): AreaPlacement[] {
  const from = board.centreOf(body);
  const { z } = body.position;
  const { cellFeet } = board.data;
  const inTwoLengths = (origin: AreaPlacement["origin"], direction: number, cells: number): AreaPlacement[] => [
    { area, origin, z, direction },
    { area: { ...area, size: Math.min(area.size, cells * cellFeet) }, origin, z, direction },
  ];
  const joining = others.flatMap((other) => {
    const to = board.centreOf(other);
    const apart = Math.hypot(to.x - from.x, to.y - from.y);
    if (apart > sizeInCells(board, area)) return [];
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return inTwoLengths(middle, Math.atan2(to.y - from.y, to.x - from.x), Math.ceil(apart) + 1);
  });
  return [...joining, ...DIRECTIONS.flatMap((direction) => inTwoLengths(from, direction, body.span))];
}

/** As `pointPlacements`. In each group the longest walls come first. */
export function wallPlacements(
  board: Board,
  area: Area,
  bodies: readonly Body[],
  wanted: readonly number[],
): PointGroup[] {
  const aimedAt = wanted.map((index) => bodies[index]!);
  const groups = new Map<string, PointGroup>();
  const walls = aimedAt.flatMap((body, index) => wallsThrough(board, area, body, aimedAt.slice(index + 1)));
  for (const placement of walls.sort((a, b) => b.area.size - a.area.size)) {
    const caught = bodies.flatMap((body, index) => (catches(board, placement, body) ? index : []));
    if (!caught.some((index) => wanted.includes(index))) continue;
    const group = groups.get(caught.join());
    if (group) group.placements.push(placement);
    else groups.set(caught.join(), { caught, placements: [placement] });
  }
  return [...groups.values()];
}
