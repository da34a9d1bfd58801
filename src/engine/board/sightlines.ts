/**
 * Sight, line of effect and cover from walls, by rays between a few points of each creature. A line exists when any one
 * ray is clear. Cover follows the corner rule: from the attacker's best corner, count the blocked corners of the
 * target's most exposed cell. Walls reach to the ceiling, so height plays no part.
 */
import { type Geometry, pointsAround, shifted } from "./geometry.js";
import { LIMITS } from "./limits.js";
import { SpaceMemo } from "./memo.js";
import type { BoardData, Body, Cover, Point } from "./types.js";
import type { Channel, WallIndex } from "./wall-index.js";

/** The share of the way from a cell's centre to its corner. It stops short, so that a wall on the edge is in the way. */
const INNER_CORNER = 0.96;
/** Cell widths by which a creature leans round the end of a wall at its corner. */
const LEAN = 0.02;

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
  readonly #width: number;
  readonly #centresOf: (body: Body) => Point[];
  readonly #spaces: SpaceMemo<Space>;
  #pairs = 0;

  constructor(geometry: Geometry, walls: WallIndex, { width, height }: BoardData, centresOf: (body: Body) => Point[]) {
    this.#centresOf = centresOf;
    this.#geometry = geometry;
    this.#walls = walls;
    this.#width = width;
    this.#spaces = new SpaceMemo(width * height, MAX_SPACES);
  }

  connects(a: Body, b: Body, channel: "solid" | "sight"): boolean {
    return this.#answer(a, b, channel === "solid" ? SOLID_SHIFT : SIGHT_SHIFT) === 1;
  }

  /** For creatures that have a line of effect. */
  cover(a: Body, b: Body): Cover {
    return COVERS[this.#answer(a, b, COVER_SHIFT)]!;
  }

  reachesBody(from: Point, body: Body): boolean {
    return this.#reachesAny(from, this.#spaceOf(body).points, "solid");
  }

  reachesPoint(body: Body, to: Point): boolean {
    return this.#spaceOf(body).points.some((from) => !this.#walls.blocks(from, to, "solid"));
  }

  #answer(a: Body, b: Body, shift: number): number {
    const target = this.#spaceOf(b);
    const key = this.#cellOf(a) * LIMITS.span + a.span;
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
    for (const from of source.points) if (this.#reachesAny(from, target.points, channel)) return true;
    return false;
  }

  #reachesAny(from: Point, points: readonly Point[], channel: Channel): boolean {
    for (const to of points) if (!this.#walls.blocks(from, to, channel)) return true;
    return false;
  }

  #coverRank(source: Space, target: Space): number {
    const { corners } = this.#geometry;
    source.vantages ??= corners.flatMap((corner) => this.#cornerOf(outermost(source.centres, corner), corner));
    target.cellCorners ??= target.centres.map((centre) => corners.map((corner) => this.#cornerOf(centre, corner)));
    let fewest = corners.length;
    for (const from of source.vantages) {
      for (const cell of target.cellCorners) {
        let blocked = 0;
        for (let n = 0; n < cell.length && blocked < fewest; n++) {
          if (!this.#reachesAny(from, cell[n]!, "solid")) blocked++;
        }
        if (blocked === 0) return 0;
        fewest = blocked;
      }
    }
    return fewest <= corners.length / 2 ? 1 : 2;
  }

  #cellOf({ position }: Body): number {
    return position.y * this.#width + position.x;
  }

  #spaceOf(body: Body): Space {
    const cell = this.#cellOf(body);
    return this.#spaces.get(cell, body.span) ?? this.#spaces.keep(cell, body.span, this.#buildSpace(body));
  }

  #buildSpace(body: Body): Space {
    const centres = this.#centresOf(body);
    const corners = this.#geometry.corners.map((corner) => this.#inside(outermost(centres, corner), corner));
    const points = [...centres, ...corners];
    return { centres, points, vantages: undefined, cellCorners: undefined, answers: undefined };
  }

  /** Walls need not follow the grid: a corner that lies behind one is drawn back, or it would see through the wall. */
  #inside(centre: Point, corner: Point): Point {
    const far = shifted(centre, corner, INNER_CORNER);
    if (!this.#walls.blocks(centre, far, "any")) return far;
    const near = shifted(centre, corner, INNER_CORNER / 2);
    return this.#walls.blocks(centre, near, "any") ? centre : near;
  }

  /** By the corner rule, a ray that only grazes a wall is clear. */
  #cornerOf(centre: Point, corner: Point): Corner {
    const vertex = shifted(centre, corner);
    const around = this.#walls.mayHaveWallNear(vertex, LEAN) ? pointsAround(vertex, LEAN) : [];
    const reached = around.filter((point) => !this.#walls.blocks(centre, point, "any"));
    return reached.length > 0 ? reached : [this.#inside(centre, corner)];
  }
}
