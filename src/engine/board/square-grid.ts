import { type Footprint, footprintOf, gapAlong, type Geometry } from "./geometry.js";
import { checkSpan } from "./limits.js";
import type { Body, DiagonalRule, Point } from "./types.js";

const points = (...pairs: [number, number][]): Point[] => pairs.map(([x, y]) => ({ x, y }));
const CORNERS = points([-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]);
const SIDES = points([0, -1], [1, 0], [0, 1], [-1, 0]);
const DIAGONALS = points([1, -1], [1, 1], [-1, 1], [-1, -1]);

/** The length of a vector from its longest, middle and shortest component. */
const LENGTHS: Record<DiagonalRule, (long: number, middle: number, short: number) => number> = {
  equidistant: (long) => long,
  exact: (long, middle, short) => long + (Math.SQRT2 - 1) * middle + (Math.sqrt(3) - Math.SQRT2) * short,
  approximate: (long, middle, short) => long + middle / 2 + short / 4,
  rectilinear: (long, middle, short) => long + middle + short,
  "alternating-1": (long, middle) => long + Math.floor(middle / 2),
  "alternating-2": (long, middle) => long + Math.ceil(middle / 2),
  illegal: (long, middle, short) => long + middle + short,
};

const footprints: Footprint[] = [];

function squareFootprint(span: number): Footprint {
  checkSpan(span);
  const offsets = Array.from({ length: span * span }, (_, n) => ({ x: n % span, y: Math.floor(n / span) }));
  return footprintOf(offsets, span / 2);
}

export class SquareGrid implements Geometry {
  readonly corners = CORNERS;
  readonly sides = SIDES;
  readonly diagonals: readonly Point[];
  readonly ownCorners = CORNERS.slice(0, 1);
  readonly #rule: DiagonalRule;
  readonly #length: (typeof LENGTHS)[DiagonalRule];
  /** Up to this many steps, a distance is the number of steps whatever its direction. */
  readonly #plainSteps: number;

  constructor(rule: DiagonalRule) {
    this.#rule = rule;
    this.#length = LENGTHS[rule];
    this.diagonals = rule === "illegal" ? [] : DIAGONALS;
    // Creatures that touch at a corner are within 5 ft, except where the rule is meant to say that they are not.
    const cornersTouch = rule !== "rectilinear" && rule !== "illegal";
    this.#plainSteps = rule === "equidistant" ? Infinity : Number(cornersTouch);
  }

  centreX(x: number): number {
    return x + 0.5;
  }

  centreY(_x: number, y: number): number {
    return y + 0.5;
  }

  centreOfCell(x: number, y: number): Point {
    return { x: x + 0.5, y: y + 0.5 };
  }

  cellAt({ x, y }: Point): Point {
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  footprint(span: number): Footprint {
    return (footprints[span] ??= squareFootprint(span));
  }

  gap({ position: a, span: spanA }: Body, { position: b, span: spanB }: Body): number {
    return Math.max(gapAlong(b.x - a.x, spanA, spanB), gapAlong(b.y - a.y, spanA, spanB));
  }

  distance({ position: a, span: spanA }: Body, { position: b, span: spanB }: Body): number {
    const dx = gapAlong(b.x - a.x, spanA, spanB);
    const dy = gapAlong(b.y - a.y, spanA, spanB);
    const dz = Math.abs(a.z - b.z);
    const steps = Math.max(dx, dy, dz);
    return steps <= this.#plainSteps ? steps : this.measure(dx, dy, dz);
  }

  measure(dx: number, dy: number, dz: number): number {
    const x = Math.abs(dx);
    const y = Math.abs(dy);
    const z = Math.abs(dz);
    const long = Math.max(x, y, z);
    const short = Math.min(x, y, z);
    return this.#length(long, x + y + z - long - short, short);
  }

  stepsAlong(dx: number, dy: number): number {
    return Math.max(Math.abs(dx), Math.abs(dy));
  }

  stepLength(axes: number, odd: boolean): number {
    if (axes < 2) return axes;
    if (this.#rule === "illegal") return Infinity;
    if (this.#rule === "alternating-1") return odd ? 2 : 1;
    if (this.#rule === "alternating-2") return odd ? 1 : 2;
    return this.#length(1, 1, axes - 2);
  }
}
