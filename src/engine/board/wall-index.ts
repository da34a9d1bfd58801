/**
 * Walls in a uniform grid of buckets. Battle maps spread short walls evenly, which suits buckets better than a tree,
 * and a ray costs only as much as it is long.
 */
import { shifted, TOLERANCE } from "./geometry.js";
import type { BoardData, Point, Wall } from "./types.js";

/** What a ray carries: a creature; a weapon or spell; sight; or a probe that every wall stops from either side. */
export type Channel = "step" | "solid" | "sight" | "any";

/** Cells above a creature's feet, at which it looks and strikes. */
const EYE_LEVEL = 0.9;

const BUCKET_CELLS = 4;
const MISS = -1;
const NO_SEGMENTS: readonly Segment[] = [];

export interface Segment {
  readonly wall: Wall;
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  readonly stopsSteps: boolean;
  readonly solid: boolean;
  readonly opaque: boolean;
  readonly limited: boolean;
  /** The sign of the side from which rays pass freely: 1 for the right, -1 for the left, 0 for neither. */
  readonly openSide: number;
  /** In cells. */
  readonly top: number;
  readonly bottom: number;
}

function segmentOf(wall: Wall, { cellFeet, shootThrough }: BoardData): Segment {
  const { from, to, solid, sight, blocksFrom, top = Infinity, bottom = 0 } = wall;
  return {
    wall,
    x: from.x,
    y: from.y,
    dx: to.x - from.x,
    dy: to.y - from.y,
    stopsSteps: solid,
    solid: solid && !(shootThrough && sight === "open" && !wall.conjured),
    opaque: sight === "blocked",
    limited: sight === "limited",
    openSide: blocksFrom === undefined ? 0 : blocksFrom === "left" ? 1 : -1,
    top: top / cellFeet,
    bottom: bottom > 0 ? bottom / cellFeet : -Infinity,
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
  if (channel === "solid") return segment.solid;
  return channel === "sight" ? segment.opaque : channel === "any" || segment.stopsSteps;
}

/** Whether the wall is in the way of a creature whose feet are `z` cells up. */
export function standsAt({ top, bottom }: Segment, z: number): boolean {
  return top > z + TOLERANCE && bottom < z + 1 - TOLERANCE;
}

/** Whether a ray between creatures at these heights meets the wall, `at` a share of its way. */
function meets(segment: Segment, channel: Channel, at: number, fromZ: number, toZ: number): boolean {
  if (channel === "step") return standsAt(segment, fromZ);
  const height = fromZ + (toZ - fromZ) * at + EYE_LEVEL;
  return height <= segment.top && height >= segment.bottom;
}

/** Cell widths from a point to the nearest point of a wall. */
export function distanceTo({ x, y, dx, dy }: Segment, point: Point): number {
  const along = ((point.x - x) * dx + (point.y - y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x + dx * share - point.x, y + dy * share - point.y);
}

/** A step along the line of a wall is stopped too, if it would end in the wall. */
export function barsWay(wall: Segment, from: Point, to: Point, z: number): boolean {
  if (!wall.stopsSteps || !standsAt(wall, z)) return false;
  if (crossing(wall, from, to, "step") !== MISS) return true;
  const isInLine = Math.abs(wall.dx * (to.y - wall.y) - wall.dy * (to.x - wall.x)) <= TOLERANCE;
  return isInLine && wall.openSide === 0 && distanceTo(wall, to) <= TOLERANCE;
}

/** Whether one of these walls stops a step from any of the points. For short rays, that is quicker than the buckets. */
export function barsStep(walls: readonly Segment[], points: readonly Point[], direction: Point, z: number): boolean {
  for (const from of points) {
    const to = shifted(from, direction);
    for (const wall of walls) if (barsWay(wall, from, to, z)) return true;
  }
  return false;
}

function isObstacle({ solid, sight }: Wall): boolean {
  return solid || sight !== "open";
}

export class WallIndex {
  readonly #data: BoardData;
  readonly #extent: Point;
  readonly #columns: number;
  readonly #rows: number;
  #buckets: (Segment[] | undefined)[];
  /** Neighbouring rays mostly end on the same wall, so it is tried first. */
  #lastBlocker: Segment | undefined;

  /** `extent` is the map's far corner. Whatever lies outside the map falls into the buckets at its rim. */
  constructor(walls: readonly Wall[], extent: Point, data: BoardData) {
    this.#data = data;
    this.#extent = extent;
    this.#columns = Math.floor(extent.x / BUCKET_CELLS) + 1;
    this.#rows = Math.floor(extent.y / BUCKET_CELLS) + 1;
    this.#buckets = new Array<Segment[] | undefined>(this.#columns * this.#rows);
    for (const wall of walls.filter(isObstacle)) {
      const segment = segmentOf(wall, data);
      for (const bucket of this.#bucketsAlong(wall)) (this.#buckets[bucket] ??= []).push(segment);
    }
  }

  /** A copy with a few walls taken out and put in. It shares all the buckets that they do not touch. */
  changed(removed: readonly Wall[], added: readonly Wall[]): WallIndex {
    const copy = new WallIndex([], this.#extent, this.#data);
    const buckets = (copy.#buckets = this.#buckets.slice());
    for (const wall of removed) {
      for (const bucket of this.#bucketsAlong(wall))
        buckets[bucket] = buckets[bucket]?.filter((each) => each.wall !== wall);
    }
    for (const wall of added.filter(isObstacle)) {
      const segment = segmentOf(wall, this.#data);
      for (const bucket of this.#bucketsAlong(wall)) buckets[bucket] = [...(buckets[bucket] ?? []), segment];
    }
    return copy;
  }

  /** The heights are those of the creatures at the two ends, in cells. */
  blocks(from: Point, to: Point, channel: Channel, fromZ = 0, toZ = fromZ): boolean {
    const last = this.#lastBlocker;
    if (last && stops(last, channel)) {
      const at = crossing(last, from, to, channel);
      if (at !== MISS && meets(last, channel, at, fromZ, toZ)) return true;
    }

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
          if (at === MISS || !meets(segment, channel, at, fromZ, toZ)) continue;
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

  #bucketsAlong({ from, to }: Wall): number[] {
    const buckets: number[] = [];
    const lastRow = this.#row(Math.max(from.y, to.y) + TOLERANCE);
    for (let row = this.#row(Math.min(from.y, to.y) - TOLERANCE); row <= lastRow; row++) {
      const end = this.#bucketInRow(from, to, row, 1);
      for (let bucket = this.#bucketInRow(from, to, row, -1); bucket <= end; bucket++) buckets.push(bucket);
    }
    return buckets;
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
