/**
 * Works in cube coordinates for staggered rows, and swaps x and y for staggered columns. A creature's footprint is a
 * range on each of the three cube axes, so the distance between two creatures needs no loop over their cells.
 */
import { type Footprint, footprintOf, gapAlong, type Geometry } from "./geometry.js";
import { checkSpan } from "./limits.js";
import type { Body, Grid, Point } from "./types.js";

const ROW_HEIGHT = Math.sqrt(3) / 2;
const CORNER_RADIUS = 1 / Math.sqrt(3);
const SIXTH_TURN = Math.PI / 3;
/** A square of this edge has about the area of a hex, and does not reach into the row beside it. */
const EDGE_OF_LIKE_SQUARE = ROW_HEIGHT;

/** How many rows a footprint widens before it narrows. It has 1, 3, 7 and 12 cells for spans of 1 to 4. */
function wideningRows(span: number): number {
  return (span - 1) >> 1;
}

export class HexGrid implements Geometry {
  readonly corners: readonly Point[];
  readonly sides: readonly Point[];
  readonly diagonals = [];
  readonly ownCorners: readonly Point[];
  readonly #columns: boolean;
  readonly #evenShifted: number;
  readonly #footprints: Footprint[] = [];

  constructor({ staggered, shifted }: Extract<Grid, { kind: "hex" }>) {
    this.#columns = staggered === "columns";
    this.#evenShifted = Number(shifted === "even");
    const firstCorner = this.#columns ? 0 : SIXTH_TURN / 2;
    const ring = (start: number, radius: number): Point[] =>
      Array.from({ length: 6 }, (_, n) => start + n * SIXTH_TURN).map((angle) => ({
        x: radius * Math.cos(angle),
        y: radius * Math.sin(angle),
      }));
    this.corners = ring(firstCorner, CORNER_RADIUS);
    this.sides = ring(firstCorner + SIXTH_TURN / 2, 1);
    this.ownCorners = this.corners.slice(0, 2);
  }

  centreX(x: number, y: number): number {
    return this.#columns ? CORNER_RADIUS + x * ROW_HEIGHT : this.#along(x, y);
  }

  centreY(x: number, y: number): number {
    return this.#columns ? this.#along(y, x) : CORNER_RADIUS + y * ROW_HEIGHT;
  }

  centreOfCell(x: number, y: number): Point {
    return { x: this.centreX(x, y), y: this.centreY(x, y) };
  }

  cellAt(point: Point): Point {
    const { x: along, y: across } = this.#oriented(point.x, point.y);
    const rows = (across - CORNER_RADIUS) / ROW_HEIGHT;
    const placeIn = (row: number): number => Math.floor(along - this.#along(0, row) + 0.5);
    const miss = (row: number): number => Math.hypot(along - this.#along(placeIn(row), row), (rows - row) * ROW_HEIGHT);
    const above = Math.floor(rows);
    const row = miss(above) <= miss(above + 1) ? above : above + 1;
    return this.#oriented(placeIn(row), row);
  }

  footprint(span: number): Footprint {
    return (this.#footprints[span] ??= this.#buildFootprint(span));
  }

  gap(a: Body, b: Body): number {
    const rowA = this.#columns ? a.position.x : a.position.y;
    const rowB = this.#columns ? b.position.x : b.position.y;
    const slantA = this.#slant(this.#columns ? a.position.y : a.position.x, rowA);
    const slantB = this.#slant(this.#columns ? b.position.y : b.position.x, rowB);
    const leftA = slantA - wideningRows(a.span);
    const leftB = slantB - wideningRows(b.span);
    return Math.max(
      gapAlong(rowB - rowA, a.span, b.span),
      gapAlong(leftB - leftA, a.span, b.span),
      gapAlong(slantB + rowB - slantA - rowA, a.span, b.span),
    );
  }

  distance(a: Body, b: Body): number {
    return Math.max(this.gap(a, b), Math.abs(a.position.z - b.position.z));
  }

  measure(dx: number, dy: number, dz: number): number {
    return Math.max(Math.round(this.stepsAlong(dx, dy)), Math.abs(dz));
  }

  stepsAlong(dx: number, dy: number): number {
    const rows = Math.abs(this.#columns ? dx : dy) / ROW_HEIGHT;
    return Math.max(rows, Math.abs(this.#columns ? dy : dx) + rows / 2);
  }

  stepLength(axes: number): number {
    return Math.min(axes, 1);
  }

  #along(place: number, row: number): number {
    return place + 0.5 + ((row + this.#evenShifted) & 1) / 2;
  }

  /** The cube coordinate that stays the same on the way down and to the right. */
  #slant(place: number, row: number): number {
    return place - ((row + this.#evenShifted) >> 1);
  }

  #oriented(x: number, y: number): Point {
    return this.#columns ? { x: y, y: x } : { x, y };
  }

  #buildFootprint(span: number): Footprint {
    checkSpan(span);
    const widening = wideningRows(span);
    const offsets: Point[] = [];
    for (let row = 0; row < span; row++) {
      const last = span - 1 - Math.max(widening, row);
      for (let slant = 0 - Math.min(row, widening); slant <= last; slant++) {
        offsets.push(this.#oriented(slant + row / 2, row * ROW_HEIGHT));
      }
    }
    return footprintOf(offsets, (span * EDGE_OF_LIKE_SQUARE) / 2);
  }
}
