/**
 * Sight, line of effect and cover from walls, by rays between a few points of each creature. A line exists when any one
 * ray is clear. Cover follows the corner rule: from the attacker's best corner, count the blocked corners of the
 * target's most exposed cell. A ray runs at eye level, and a wall that hides only the lower half of a creature gives it
 * half cover.
 */
import { type Geometry, pointsAround, shifted } from "./geometry.js";
import type { Surroundings } from "./surroundings.js";
import { SpaceMemo, spaceKey } from "./memo.js";
import type { Body, Cover, Point } from "./types.js";
import type { Channel, WallIndex } from "./wall-index.js";

/** The share of the way from a cell's centre to its corner. It stops short, so that a wall on the edge is in the way. */
const INNER_CORNER = 0.96;
/** Cell widths by which a creature leans round the end of a wall at its corner. */
const LEAN = 0.02;

/** Cells from a creature's eyes down to its waist. */
const TO_WAIST = 0.5;

const MAX_SPACES = 20_000;
const MAX_PAIRS = 300_000;

const COVERS: readonly Cover[] = ["none", "half", "three-quarters"];
/** What is known of a pair is packed into one number, two bits for each question: 0 for not yet asked, else answer + 1. */
const SOLID_SHIFT = 0;
const SIGHT_SHIFT = 2;
const COVER_SHIFT = 4;
const ANSWER_MASK = 3;

/** The points that stand for one corner: several where a wall meets it. */
type Corner = readonly Point[];

interface Space {
  readonly z: number;
  readonly centres: readonly Point[];
  /** The centres, and a point just inside each outer corner. */
  readonly points: readonly Point[];
  /** For cover: where the creature's attacks may start, and the corners of each cell for attacks against it. */
  vantages?: readonly Point[];
  cellCorners?: readonly (readonly Corner[])[];
  /** Answers about rays that end here, by the key of the space where they start. */
  answers?: Map<number, number>;
}

function outermost(centres: readonly Point[], direction: Point): Point {
  const reach = ({ x, y }: Point): number => x * direction.x + y * direction.y;
  return centres.reduce((best, centre) => (reach(centre) > reach(best) ? centre : best));
}

export class Sightlines {
  readonly #geometry: Geometry;
  readonly #walls: WallIndex;
  readonly #board: Surroundings;
  readonly #inherited?: (a: Body, b: Body) => Sightlines | undefined;
  readonly #spaces: SpaceMemo<Space>;
  #pairs = 0;

  /** `inherited` gives the sight lines of another board, if they are the same for the pair. */
  constructor(board: Surroundings, inherited?: (a: Body, b: Body) => Sightlines | undefined) {
    this.#board = board;
    this.#geometry = board.geometry;
    this.#walls = board.walls;
    this.#inherited = inherited;
    this.#spaces = new SpaceMemo(board.cellCount, MAX_SPACES);
  }

  connects(a: Body, b: Body, channel: "solid" | "sight"): boolean {
    return this.#answer(a, b, channel === "solid" ? SOLID_SHIFT : SIGHT_SHIFT) === 1;
  }

  /** For creatures that have a line of effect. */
  cover(a: Body, b: Body): Cover {
    return COVERS[this.#answer(a, b, COVER_SHIFT)]!;
  }

  reachesBody(from: Point, z: number, body: Body): boolean {
    const space = this.#spaceOf(body);
    return this.#reachesAny(from, space.points, "solid", this.#board.levelOf(z), space.z);
  }

  reachesPoint(body: Body, to: Point, z: number): boolean {
    const space = this.#spaceOf(body);
    return space.points.some((from) => !this.#walls.blocks(from, to, "solid", space.z, this.#board.levelOf(z)));
  }

  #answer(a: Body, b: Body, shift: number): number {
    const same = this.#inherited?.(a, b);
    if (same) return same.#answer(a, b, shift);
    const target = this.#spaceOf(b);
    const key = this.#cellOf(a) + this.#board.cellCount * spaceKey(a.span, this.#board.levelOf(a.position.z));
    const known = target.answers?.get(key) ?? 0;
    const stored = (known >> shift) & ANSWER_MASK;
    if (stored !== 0) return stored - 1;

    const source = this.#spaceOf(a);
    const answer =
      shift === COVER_SHIFT
        ? this.#coverRank(source, target)
        : Number(this.#anyRay(source, target, shift === SOLID_SHIFT ? "solid" : "sight"));
    (target.answers ??= new Map()).set(key, known | ((answer + 1) << shift));
    if (known === 0 && ++this.#pairs > MAX_PAIRS) {
      this.#spaces.clear();
      this.#pairs = 0;
    }
    return answer;
  }

  #anyRay(source: Space, target: Space, channel: Channel): boolean {
    for (const from of source.points)
      if (this.#reachesAny(from, target.points, channel, source.z, target.z)) return true;
    return false;
  }

  #reachesAny(from: Point, points: readonly Point[], channel: Channel, fromZ: number, toZ: number): boolean {
    for (const to of points) if (!this.#walls.blocks(from, to, channel, fromZ, toZ)) return true;
    return false;
  }

  #coverRank(source: Space, target: Space): number {
    const rank = this.#rankAt(source, target, target.z);
    return rank === 0 && this.#board.hasHeights ? Math.min(1, this.#rankAt(source, target, target.z - TO_WAIST)) : rank;
  }

  #rankAt(source: Space, target: Space, toZ: number): number {
    const { corners } = this.#geometry;
    source.vantages ??= corners.flatMap((corner) =>
      this.#cornerOf(outermost(source.centres, corner), corner, source.z),
    );
    target.cellCorners ??= target.centres.map((centre) =>
      corners.map((corner) => this.#cornerOf(centre, corner, target.z)),
    );
    let fewest = corners.length;
    for (const from of source.vantages) {
      for (const cell of target.cellCorners) {
        let blocked = 0;
        for (let n = 0; n < cell.length && blocked < fewest; n++) {
          if (!this.#reachesAny(from, cell[n]!, "solid", source.z, toZ)) blocked++;
        }
        if (blocked === 0) return 0;
        fewest = blocked;
      }
    }
    return fewest <= corners.length / 2 ? 1 : 2;
  }

  #cellOf({ position }: Body): number {
    return this.#board.indexOf(position.x, position.y);
  }

  #spaceOf(body: Body): Space {
    const cell = this.#cellOf(body);
    const z = this.#board.levelOf(body.position.z);
    const key = spaceKey(body.span, z);
    return this.#spaces.get(cell, key) ?? this.#spaces.keep(cell, key, this.#buildSpace(body, z));
  }

  #buildSpace(body: Body, z: number): Space {
    const centres = this.#board.centresOf(body);
    const corners = this.#geometry.corners.map((corner) => this.#inside(outermost(centres, corner), corner, z));
    const points = [...centres, ...corners];
    return { z, centres, points, vantages: undefined, cellCorners: undefined, answers: undefined };
  }

  /** Walls need not follow the grid: a corner that lies behind one is drawn back, or it would see through the wall. */
  #inside(centre: Point, corner: Point, z: number): Point {
    const far = shifted(centre, corner, INNER_CORNER);
    if (!this.#walls.blocks(centre, far, "any", z)) return far;
    const near = shifted(centre, corner, INNER_CORNER / 2);
    return this.#walls.blocks(centre, near, "any", z) ? centre : near;
  }

  /** By the corner rule, a ray that only grazes a wall is clear. */
  #cornerOf(centre: Point, corner: Point, z: number): Corner {
    const vertex = shifted(centre, corner);
    const around = this.#walls.mayHaveWallNear(vertex, LEAN) ? pointsAround(vertex, LEAN) : [];
    const reached = around.filter((point) => !this.#walls.blocks(centre, point, "any", z));
    return reached.length > 0 ? reached : [this.#inside(centre, corner, z)];
  }
}
