/** An area holds a creature when it holds the centre of one of its cells, as a template on Foundry's grid does. */
import type { Board } from "./board.js";
import { middleX, middleY, shifted, TOLERANCE } from "./geometry.js";
import type { Area, AreaPlacement, Body, Point } from "./types.js";

/** A cone is as wide as it is long. */
export const CONE_SPREAD = 0.5;
const DEFAULT_LINE_WIDTH_FEET = 5;
/** That of the lowest walls. */
const WALL_HEIGHT_FEET = 10;
/** Cell widths by which an origin is moved off a wall or into its creature, so that it is on one side of every wall. */
export const NUDGE = 0.01;
const NUDGE_TOLERANCE = 2 * NUDGE;

export function halfWidthOfLine(board: Board, area: Area): number {
  return (area.width ?? DEFAULT_LINE_WIDTH_FEET) / board.data.cellFeet / 2;
}

/** In cell widths. However wide the cells, a cone, line or cube of 5 ft or more covers the next one. */
export function sizeInCells({ data, neighbourFeet }: Board, { shape, size }: Area): number {
  return Math.max(size / data.cellFeet, shape !== "sphere" && size >= neighbourFeet ? 1 : 0);
}

/** Tells whether a creature is inside a shape other than an emanation, walls aside. Made once, it tests a crowd quickly. */
export function insideTest(
  board: Board,
  { area, origin, z, direction, pitch = 0 }: AreaPlacement,
): (body: Body) => boolean {
  const { geometry } = board;
  const { shape } = area;
  const size = sizeInCells(board, area);
  const isCone = shape === "cone";
  const isRay = isCone || shape === "line";
  const lineWidth = halfWidthOfLine(board, area);
  const cos = Math.cos(direction);
  const sin = Math.sin(direction);
  const ahead = Math.cos(pitch);
  const up = Math.sin(pitch);
  return ({ position, span }) => {
    const dz = position.z - z;
    for (const { x, y } of geometry.footprint(span).offsets) {
      const dx = geometry.centreX(position.x, position.y) - origin.x + x;
      const dy = geometry.centreY(position.x, position.y) - origin.y + y;
      const level = dx * cos + dy * sin;
      const along = level * ahead + dz * up;
      const halfWidth = isCone ? along * CONE_SPREAD : lineWidth;
      const squared = dx * dx + dy * dy + dz * dz;
      const isNear = squared <= size * size + TOLERANCE;
      const isInside = isRay
        ? isNear && along > 0 && squared - along * along <= halfWidth * halfWidth + TOLERANCE
        : shape === "sphere"
          ? isNear
          : shape === "cube"
            ? Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)) <= size / 2 + TOLERANCE
            : dz >= 0 &&
              dz * board.data.cellFeet < WALL_HEIGHT_FEET &&
              Math.abs(level) < size / 2 + TOLERANCE &&
              Math.abs(dy * cos - dx * sin) < 0.5 - TOLERANCE;
      if (isInside) return true;
    }
    return false;
  };
}

function bodyAtCentre(board: Board, { origin, z, span = 1 }: AreaPlacement): Body {
  const { x, y } = board.geometry.cellAt(shifted(origin, board.geometry.footprint(span).middle, -1));
  return { position: { x: x | 0, y: y | 0, z }, span };
}

/** The centres of the cells that an area fills first. */
function springsOf(board: Board, placement: AreaPlacement): Point[] {
  if (placement.area.shape === "emanation") return board.centresOf(bodyAtCentre(board, placement));
  const { geometry } = board;
  const { x, y } = geometry.cellAt(placement.origin);
  const centre = geometry.centreOfCell(x, y);
  return [centre, ...[...geometry.sides, ...geometry.diagonals].map((step) => shifted(centre, step))].filter((each) =>
    board.isClear(placement.origin, each, placement.z),
  );
}

/** The cells of the shape to which a way leads from the origin without leaving the shape. */
function fill(board: Board, placement: AreaPlacement): Set<number> {
  const source = placement.area.shape === "emanation" ? bodyAtCentre(board, placement) : undefined;
  const isInside = (cell: number): boolean => {
    const body = { position: board.positionOf(cell, placement.z), span: 1 };
    return source
      ? board.distance(source, body) <= placement.area.size + TOLERANCE
      : insideTest(board, placement)(body);
  };
  const springs = springsOf(board, placement).map((centre) => board.cellAt(centre));
  const cells = new Set(springs.filter((cell) => board.isFloor(cell) && isInside(cell)));
  for (const cell of cells)
    for (const next of board.openSidesOf(cell, placement.z)) if (!cells.has(next) && isInside(next)) cells.add(next);
  return cells;
}

/** A placement is tested against one creature after another, so the latest filling is kept. */
const fillings = new WeakMap<Board, { readonly placement: AreaPlacement; readonly cells: Set<number> }>();

function spreadsTo(board: Board, placement: AreaPlacement, body: Body): boolean {
  if (!placement.area.spreads) return false;
  if (fillings.get(board)?.placement !== placement) fillings.set(board, { placement, cells: fill(board, placement) });
  const { cells } = fillings.get(board)!;
  return board.centresOf(body).some((centre) => cells.has(board.cellAt(centre)));
}

/**
 * Tells whether a creature is inside the area, with a line of effect from its origin or a way for it to spread there. An
 * emanation holds its own source.
 */
export function catcherOf(board: Board, placement: AreaPlacement): (body: Body) => boolean {
  if (placement.area.shape === "emanation") {
    const source = bodyAtCentre(board, placement);
    return (body) =>
      board.distance(source, body) <= placement.area.size + TOLERANCE &&
      (board.hasLineOfEffect(source, body) || spreadsTo(board, placement, body));
  }
  const isInside = insideTest(board, placement);
  return (body) =>
    isInside(body) && (board.reachesBody(placement.origin, placement.z, body) || spreadsTo(board, placement, body));
}

export function catches(board: Board, placement: AreaPlacement, body: Body): boolean {
  return catcherOf(board, placement)(body);
}

/** The area centred on a creature. */
export function emanationOf(board: Board, area: Area, body: Body): AreaPlacement {
  return { area, origin: board.centreOf(body), z: body.position.z, direction: 0, span: body.span };
}

/** Whether this is a placement that the creature can give to an area with a range of self. */
export function startsAt(board: Board, placement: AreaPlacement, body: Body): boolean {
  const { area, origin, z } = placement;
  if (z !== body.position.z) return false;
  const dx = origin.x - middleX(board.geometry, body);
  const dy = origin.y - middleY(board.geometry, body);
  const offCentre = Math.max(Math.abs(dx), Math.abs(dy));
  if (area.shape === "sphere") return offCentre <= TOLERANCE;
  if (area.shape === "emanation") return offCentre <= TOLERANCE && (placement.span ?? 1) === body.span;
  const reach = body.span / 2 + (area.shape === "cube" ? sizeInCells(board, area) / 2 : 0);
  return offCentre <= reach + NUDGE_TOLERANCE && canAimAt(board, body, placement);
}

/** Feet from the creature's edge to the origin, by the grid's rule. */
export function feetToOrigin(board: Board, body: Body, { origin, z }: AreaPlacement): number {
  const { geometry, data } = board;
  const { half } = geometry.footprint(body.span);
  // Rounding to half cells takes the nudge out again.
  const beyondEdge = (offset: number): number => Math.round(2 * Math.max(Math.abs(offset) - half, 0)) / 2;
  const dx = beyondEdge(origin.x - middleX(geometry, body));
  const dy = beyondEdge(origin.y - middleY(geometry, body));
  return geometry.measure(dx, dy, z - body.position.z) * data.cellFeet;
}

export function canAimAt(board: Board, body: Body, placement: AreaPlacement): boolean {
  return board.reachesPoint(body, placement.origin, placement.z);
}
