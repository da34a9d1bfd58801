/**
 * Walls in a uniform grid of buckets. Battle maps spread short walls evenly, which suits buckets better than a tree,
 * and a ray costs only as much as it is long.
 */
import { shifted, TOLERANCE } from "./geometry.js";
import type { Point, Wall } from "./types.js";

/** What a ray carries: a creature, weapon or spell; sight; or a probe that every wall stops from either side. */
export type Channel = "solid" | "sight" | "any";

const BUCKET_CELLS = 4;
const MISS = -1;
const NO_SEGMENTS: readonly Segment[] = [];

interface Segment {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  readonly solid: boolean;
  readonly opaque: boolean;
  readonly limited: boolean;
  /** The sign of the side from which rays pass freely: 1 for the right, -1 for the left, 0 for neither. */
  readonly openSide: number;
}

function segmentOf({ from, to, solid, sight, blocksFrom }: Wall): Segment {
  return {
    x: from.x,
    y: from.y,
    dx: to.x - from.x,
    dy: to.y - from.y,
    solid,
    opaque: sight === "blocked",
    limited: sight === "limited",
    openSide: blocksFrom === undefined ? 0 : blocksFrom === "left" ? 1 : -1,
  };
}

/**
 * The share of the ray after which it meets the segment, or `MISS`. Grazing an end counts, so that nothing slips
 * through the joint of two walls. Starting on the segment does not, so that a creature on a wall can step off it.
 */
function crossing(segment: Segment, from: Point, to: Point, channel: Channel): number {
  const startSide = segment.dx * (from.y - segment.y) - segment.dy * (from.x - segment.x);
  const endSide = segment.dx * (to.y - segment.y) - segment.dy * (to.x - segment.x);
  if (startSide > TOLERANCE ? endSide > TOLERANCE : startSide >= -TOLERANCE || endSide < -TOLERANCE) return MISS;
  if (channel !== "any" && startSide * segment.openSide > 0) return MISS;
  const sweep = startSide - endSide;
  const alongWall = ((from.x - segment.x) * (to.y - from.y) - (from.y - segment.y) * (to.x - from.x)) / -sweep;
  return alongWall < -TOLERANCE || alongWall > 1 + TOLERANCE ? MISS : startSide / sweep;
}

function stops(segment: Segment, channel: Channel): boolean {
  return channel === "solid" ? segment.solid : channel === "any" || segment.opaque;
}

/** Whether one of these walls stops a step from any of the points. For short rays, that is quicker than the buckets. */
export function barsStep(walls: readonly Segment[], points: readonly Point[], direction: Point): boolean {
  for (const from of points) {
    const to = shifted(from, direction);
    for (const wall of walls) if (wall.solid && crossing(wall, from, to, "solid") !== MISS) return true;
  }
  return false;
}

export class WallIndex {
  readonly #columns: number;
  readonly #rows: number;
  readonly #buckets: (Segment[] | undefined)[];
  /** Neighbouring rays mostly end on the same wall, so it is tried first. */
  #lastBlocker: Segment | undefined;

  /** `extent` is the map's far corner. Whatever lies outside the map falls into the buckets at its rim. */
  constructor(walls: readonly Wall[], extent: Point) {
    this.#columns = Math.floor(extent.x / BUCKET_CELLS) + 1;
    this.#rows = Math.floor(extent.y / BUCKET_CELLS) + 1;
    this.#buckets = new Array<Segment[] | undefined>(this.#columns * this.#rows);
    for (const wall of walls) if (wall.solid || wall.sight !== "open") this.#insert(wall);
  }

  blocks(from: Point, to: Point, channel: Channel): boolean {
    const last = this.#lastBlocker;
    if (last && stops(last, channel) && crossing(last, from, to, channel) !== MISS) return true;

    let limitedAt = MISS;
    const lastRow = this.#row(Math.max(from.y, to.y) + TOLERANCE);
    for (let row = this.#row(Math.min(from.y, to.y) - TOLERANCE); row <= lastRow; row++) {
      const end = this.#bucketInRow(from, to, row, 1);
      for (let bucket = this.#bucketInRow(from, to, row, -1); bucket <= end; bucket++) {
        const segments = this.#buckets[bucket];
        if (!segments) continue;
        for (const segment of segments) {
          const stopping = stops(segment, channel);
          if (!stopping && !(segment.limited && channel === "sight")) continue;
          const at = crossing(segment, from, to, channel);
          if (at === MISS) continue;
          if (stopping) {
            this.#lastBlocker = segment;
            return true;
          }
          // One wall met in two buckets, or two walls met at their joint, are one crossing.
          if (limitedAt !== MISS && Math.abs(at - limitedAt) > TOLERANCE) return true;
          limitedAt = at;
        }
      }
    }
    return false;
  }

  /** False only when no wall comes within `radius` of the point along both axes. */
  mayHaveWallNear(point: Point, radius: number): boolean {
    return this.near(point, radius).length > 0;
  }

  /** The walls that may come within `radius` of the point along both axes, some more than once. */
  near({ x, y }: Point, radius: number): Segment[] {
    const found: Segment[] = [];
    for (let row = this.#row(y - radius); row <= this.#row(y + radius); row++) {
      for (let column = this.#column(x - radius); column <= this.#column(x + radius); column++) {
        for (const wall of this.#buckets[row * this.#columns + column] ?? NO_SEGMENTS) {
          if (Math.max(wall.x, wall.x + wall.dx) < x - radius || Math.min(wall.x, wall.x + wall.dx) > x + radius)
            continue;
          if (Math.max(wall.y, wall.y + wall.dy) >= y - radius && Math.min(wall.y, wall.y + wall.dy) <= y + radius)
            found.push(wall);
        }
      }
    }
    return found;
  }

  #insert(wall: Wall): void {
    const { from, to } = wall;
    const segment = segmentOf(wall);
    const lastRow = this.#row(Math.max(from.y, to.y) + TOLERANCE);
    for (let row = this.#row(Math.min(from.y, to.y) - TOLERANCE); row <= lastRow; row++) {
      const end = this.#bucketInRow(from, to, row, 1);
      for (let bucket = this.#bucketInRow(from, to, row, -1); bucket <= end; bucket++) {
        (this.#buckets[bucket] ??= []).push(segment);
      }
    }
  }

  /** The leftmost (`side` -1) or rightmost (1) bucket that a line passes in a row of buckets. */
  #bucketInRow(from: Point, to: Point, row: number, side: -1 | 1): number {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    let share = dx * side > 0 ? 1 : 0;
    if (Math.abs(dy) > TOLERANCE) {
      const top = row === 0 ? -Infinity : row * BUCKET_CELLS - TOLERANCE;
      const bottom = row === this.#rows - 1 ? Infinity : (row + 1) * BUCKET_CELLS + TOLERANCE;
      share = Math.min(Math.max(((dx * dy * side > 0 ? bottom : top) - from.y) / dy, 0), 1);
    }
    return row * this.#columns + this.#column(from.x + dx * share + side * TOLERANCE);
  }

  #row(y: number): number {
    return Math.min(Math.max(Math.floor(y / BUCKET_CELLS), 0), this.#rows - 1);
  }

  #column(x: number): number {
    return Math.min(Math.max(Math.floor(x / BUCKET_CELLS), 0), this.#columns - 1);
  }
}
