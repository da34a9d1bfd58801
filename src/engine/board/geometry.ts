import type { Body, Point } from "./types.js";

/** Lengths that differ by less than this many cell widths are equal. */
export const TOLERANCE = 1e-6;

/** Feet between creatures in neighbouring cells, at most. The rules' "within 5 feet" means next to each other. */
export const NEIGHBOUR_FEET = 5;

/** The cells of a creature, as offsets from the centre of its top-left cell. */
export interface Footprint {
  readonly offsets: readonly Point[];
  readonly middle: Point;
  /** Half the edge of the square that stands for the creature where its exact outline does not matter. */
  readonly half: number;
}

/** The shape of an endless, empty grid. Lengths are in cell widths. */
export interface Geometry {
  /** From a cell's centre to its corners, clockwise. */
  readonly corners: readonly Point[];
  /** From a cell's centre to that of each neighbour. The `n`th shares the edge that follows the `n`th corner. */
  readonly sides: readonly Point[];
  /** From a cell's centre to the neighbours that share only a corner, where the grid lets a creature step there. */
  readonly diagonals: readonly Point[];
  /** The corners that belong to a cell, so that every corner of the grid belongs to exactly one. */
  readonly ownCorners: readonly Point[];
  centreX(x: number, y: number): number;
  centreY(x: number, y: number): number;
  centreOfCell(x: number, y: number): Point;
  cellAt(point: Point): Point;
  footprint(span: number): Footprint;
  /** Steps between the nearest cells of two creatures, diagonals counting one and height ignored. */
  gap(a: Body, b: Body): number;
  /** Between the nearest cells of two creatures, by the grid's own rule. */
  distance(a: Body, b: Body): number;
  /** The length of a vector by the grid's own rule. */
  measure(dx: number, dy: number, dz: number): number;
  /** How many steps to neighbouring cells a vector is long. */
  stepsAlong(dx: number, dy: number): number;
  /** The length of one step that changes `axes` coordinates, after an `odd` or even number of diagonals. */
  stepLength(axes: number, odd: boolean): number;
}

export function footprintOf(offsets: readonly Point[], half: number): Footprint {
  const mean = (axis: "x" | "y"): number => offsets.reduce((sum, offset) => sum + offset[axis], 0) / offsets.length;
  return { offsets, middle: { x: mean("x"), y: mean("y") }, half };
}

/** How far apart two runs of cells on one axis are, when the second starts `offset` after the first; 0 when they share a cell. */
export function gapAlong(offset: number, spanA: number, spanB: number): number {
  return offset > 0 ? Math.max(offset - spanA + 1, 0) : Math.max(1 - offset - spanB, 0);
}

export function middleX(geometry: Geometry, { position, span }: Body): number {
  return geometry.centreX(position.x, position.y) + geometry.footprint(span).middle.x;
}

export function middleY(geometry: Geometry, { position, span }: Body): number {
  return geometry.centreY(position.x, position.y) + geometry.footprint(span).middle.y;
}

/** The centres of the cells of a creature whose top-left cell is at `x`, `y`. */
export function cellCentres(geometry: Geometry, x: number, y: number, span: number): Point[] {
  const anchor = geometry.centreOfCell(x, y);
  return geometry.footprint(span).offsets.map((offset) => shifted(anchor, offset));
}

export function shifted(point: Point, by: Point, factor = 1): Point {
  return { x: point.x + by.x * factor, y: point.y + by.y * factor };
}

/** The corners of a small square around the point. */
export function pointsAround({ x, y }: Point, half: number): Point[] {
  return [
    { x: x - half, y: y - half },
    { x: x + half, y: y - half },
    { x: x + half, y: y + half },
    { x: x - half, y: y + half },
  ];
}
