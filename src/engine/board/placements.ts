/** The ways to place an area that differ in whom they catch. Every `caught` lists indices into `bodies`, ascending. */
import { entryIn } from "../maps.js";
import {
  canAimAt,
  catcherOf,
  CONE_SPREAD,
  emanationOf,
  halfWidthOfLine,
  NUDGE,
  insideTest,
  sizeInCells,
} from "./areas.js";
import type { Board } from "./board.js";
import { middleX, middleY, pointsAround, shifted } from "./geometry.js";
import type { Area, AreaPlacement, Body, Point } from "./types.js";

export interface PointGroup {
  readonly caught: number[];
  readonly placements: AreaPlacement[];
}

export interface AimedPlacement {
  readonly caught: number[];
  readonly placement: AreaPlacement;
}

/** An area with a greater radius, in cells, is tried on a coarser lattice, which keeps the work bounded. */
const FINE_RADIUS = 12;
/** Shares of the angle at which a creature is on the area's edge: aim at it, keep it just inside, or just outside. */
const AIMS_TO_CATCH = [0, -0.9, 0.9];
const AIMS_TO_SPARE = [-1.15, 1.15];
/** In a crowd, the rays past this many creatures lie so close that they stand for those past the others. */
const MOST_GRAZED = 16;
const CONE_HALF_ANGLE = Math.atan(CONE_SPREAD);
const CELL_CENTRE: readonly Point[] = [{ x: 0, y: 0 }];

/** A point on a wall would reach both sides of it, so the points just beside it stand in for it. */
function originsAt(board: Board, point: Point): Point[] {
  const origins = board.mayHaveWallNear(point, NUDGE / 2) ? pointsAround(point, NUDGE) : [point];
  return board.isOpen ? origins : origins.filter((origin) => board.isFloor(board.cellAt(origin)));
}

/** Indices of the bodies that have a cell within `radius` of the point along both axes. */
function indicesNear(board: Board, bodies: readonly Body[], point: Point, radius: number): number[] {
  const near: number[] = [];
  bodies.forEach((body, index) => {
    const dx = Math.abs(middleX(board.geometry, body) - point.x);
    const dy = Math.abs(middleY(board.geometry, body) - point.y);
    if (Math.max(dx, dy) <= radius + body.span / 2) near.push(index);
  });
  return near;
}

/** Calls `visit` for each point of the grid's lattice within `radius` of the centre, and for a few beyond. */
function forEachLatticePoint(
  board: Board,
  area: Area,
  centre: Point,
  radius: number,
  visit: (at: Point) => void,
): void {
  const { geometry, data } = board;
  // The edges of a cube lie on the grid's lines, so one that is an odd number of cells across is centred on a cell.
  // So is a sphere that is too small to reach the middle of a cell from its corner.
  const size = sizeInCells(board, area);
  const [corner] = geometry.corners as [Point];
  const onCells = area.shape === "cube" ? Math.round(size) % 2 === 1 : size < Math.hypot(corner.x, corner.y);
  const offsets = onCells ? CELL_CENTRE : geometry.ownCorners;
  const first = geometry.cellAt({ x: centre.x - radius, y: centre.y - radius });
  const last = geometry.cellAt({ x: centre.x + radius, y: centre.y + radius });
  const rim = onCells || data.grid.kind === "hex" ? 1 : 0;
  const stride = Math.ceil(Math.min(radius, Math.max(data.width, data.height)) / FINE_RADIUS);
  for (let y = Math.max(first.y, 0); y <= Math.min(last.y, data.height - rim); y += stride) {
    for (let x = Math.max(first.x, 0); x <= Math.min(last.x, data.width - rim); x += stride) {
      for (const offset of offsets) {
        visit({ x: geometry.centreX(x, y) + offset.x, y: geometry.centreY(x, y) + offset.y });
      }
    }
  }
}

/** For a sphere or cube: each distinct set of bodies that holds a wanted one, with every origin that catches that set. */
export function pointPlacements(
  board: Board,
  area: Area,
  bodies: readonly Body[],
  wanted: readonly number[],
): PointGroup[] {
  const radius = sizeInCells(board, area) / (area.shape === "cube" ? 2 : 1);
  const groups = new Map<string, PointGroup>();
  for (const z of new Set(wanted.map((index) => bodies[index]!.position.z))) {
    const searched = new Set<number>();
    for (const index of wanted) {
      const body = bodies[index]!;
      const centre = board.centreOf(body);
      const reach = radius + body.span / 2;
      const near = indicesNear(board, bodies, centre, reach + radius);
      const earlier = near.filter((other) => searched.has(other));
      const later = near.filter((other) => !searched.has(other));
      forEachLatticePoint(board, area, centre, reach, (point) => {
        if (!insideTest(board, { area, origin: point, z, direction: 0 })(body)) return;
        for (const origin of originsAt(board, point)) {
          const placement = { area, origin, z, direction: 0 };
          const catches = catcherOf(board, placement);
          if (earlier.some((other) => catches(bodies[other]!)) || !catches(body)) continue;
          const caught = later.filter((other) => catches(bodies[other]!));
          entryIn(groups, caught.join(), () => ({ caught, placements: [] })).placements.push(placement);
        }
      });
      searched.add(index);
    }
  }
  return [...groups.values()];
}

/** Cubes that touch the creature from outside. */
function cubesBeside(board: Board, area: Area, from: Body): AreaPlacement[] {
  const edge = sizeInCells(board, area);
  const centre = board.centreOf(from);
  const away = (edge + from.span) / 2;
  const slides = Math.min(Math.max(Math.round(2 * away), 1), 2 * FINE_RADIUS);
  const placements: AreaPlacement[] = [];
  for (let n = 0; n < slides; n++) {
    const slide = (2 * away * n) / slides - away;
    const ring = [
      { x: slide, y: -away },
      { x: away, y: slide },
      { x: -slide, y: away },
      { x: -away, y: -slide },
    ];
    for (const origin of ring.flatMap((offset) => originsAt(board, shifted(centre, offset)))) {
      placements.push({ area, origin, z: from.position.z, direction: 0 });
    }
  }
  return placements.filter((placement) => canAimAt(board, from, placement));
}

/** How far the tip of a cone or line is from the middle of its creature: just inside the edge. */
function tipDistance(board: Board, from: Body, direction: number): number {
  const half = board.geometry.footprint(from.span).half - NUDGE;
  return half / Math.max(Math.abs(Math.cos(direction)), Math.abs(Math.sin(direction)));
}

/**
 * Cones or lines that point at a body or graze it. An area can be turned, without a change in whom it catches, until
 * some creature is on its edge; so these few directions stand for all.
 */
function raysPast(board: Board, area: Area, from: Body, body: Body, aims: readonly number[]): AreaPlacement[] {
  const centre = board.centreOf(from);
  const dx = middleX(board.geometry, body) - centre.x;
  const dy = middleY(board.geometry, body) - centre.y;
  const bearing = Math.atan2(dy, dx);
  const tip = tipDistance(board, from, bearing);
  const apart = Math.max(Math.sqrt(dx * dx + dy * dy), tip);
  const toEdge =
    area.shape === "cone"
      ? CONE_HALF_ANGLE - Math.asin((tip * Math.sin(CONE_HALF_ANGLE)) / apart)
      : Math.asin(Math.min(halfWidthOfLine(board, area) / apart, 1));
  const spread = toEdge + Math.atan((body.span - 1) / 2 / apart);
  const { z } = from.position;
  const rise = body.position.z - z;

  const placements: AreaPlacement[] = [];
  for (const aim of aims) {
    const direction = bearing + aim * spread;
    const out = tipDistance(board, from, direction);
    const edge = { x: centre.x + Math.cos(direction) * out, y: centre.y + Math.sin(direction) * out };
    const origin = board.isClear(centre, edge, z) ? edge : centre;
    const pitch = rise && Math.atan2(rise, apart - tip);
    placements.push(pitch ? { area, origin, z, direction, pitch } : { area, origin, z, direction });
  }
  return placements;
}

/** The middle of a creature that squeezes may lie in a wall, so it aims from each of the cells that it takes. */
function sourcesOfRays(board: Board, from: Body): Body[] {
  const { x, y, z } = from.position;
  if (from.span === 1 || board.isOpen || board.fits(board.indexOf(x, y), from.span, z)) return [from];
  return board.centresOf(from).map((centre) => ({ position: board.positionOf(board.cellAt(centre), z), span: 1 }));
}

/** For an area that starts at `from`: one placement for each distinct set that holds a wanted body. `from` is never in it. */
export function aimedPlacements(
  board: Board,
  area: Area,
  from: Body,
  bodies: readonly Body[],
  wanted: readonly number[],
): AimedPlacement[] {
  const reach = Math.max(sizeInCells(board, area), 1) + from.span / 2 + NUDGE;
  const near = indicesNear(board, bodies, board.centreOf(from), reach).filter((index) => bodies[index] !== from);
  const isWanted = (index: number): boolean => wanted.includes(index);
  const prey = near.filter(isWanted);
  if (prey.length === 0) return [];

  const found = new Map<string, AimedPlacement>();
  const consider = (placement: AreaPlacement): void => {
    const catches = catcherOf(board, placement);
    if (!prey.some((index) => catches(bodies[index]!))) return;
    const caught = near.filter((index) => catches(bodies[index]!));
    entryIn(found, caught.join(), () => ({ caught, placement }));
  };
  if (area.shape === "cube") cubesBeside(board, area, from).forEach(consider);
  else if (area.shape === "sphere" || area.shape === "emanation") consider(emanationOf(board, area, from));
  else {
    const stride = Math.ceil(near.length / MOST_GRAZED);
    const marks = near.filter((index, n) => n % stride === 0 || isWanted(index));
    for (const source of sourcesOfRays(board, from)) {
      for (const index of marks) {
        raysPast(board, area, source, bodies[index]!, isWanted(index) ? AIMS_TO_CATCH : AIMS_TO_SPARE).forEach(
          consider,
        );
      }
    }
  }
  return [...found.values()];
}
