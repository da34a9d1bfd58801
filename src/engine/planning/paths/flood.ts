/**
 * One leg of movement, from many starts at once: Dijkstra's search, keeping for each place every way there that is
 * either shorter or safer than the others. A search from each start apart would cost a hundred times as much.
 */
import FlatQueue from "flatqueue";
import type { GridPosition } from "../../board/types.js";
import { entryIn } from "../../maps.js";
import {
  DIAGONAL,
  isSlanted,
  paceOf,
  PLUMB,
  SLOPE,
  StepPrices,
  STRAIGHT,
  type Gait,
} from "../../rules/movement/step-rules.js";
import { FEET_TOLERANCE } from "../../rules/movement/walk-path.js";
import { tollsMet, type Ground, type Place } from "./ground.js";
import { CROOKEDNESS, DETOUR } from "../../scoring/weights.js";

/** One way to be in a place at some point of the turn. A class for the same reason as `Aim`. */
export class Arrival {
  constructor(
    readonly place: Place,
    /** Moved in this plan so far. */
    readonly feet: number,
    readonly effort: number,
    readonly odd: boolean,
    /** The opportunity attacks and hazards met so far, and their price. */
    readonly mask: number,
    readonly toll: number,
    /** One step back in the same leg. */
    readonly previous?: Arrival,
    /** Where this leg began: the arrival at which the action before it was taken. */
    readonly origin?: Arrival,
    /** For the end of a teleport, its start. */
    readonly leapFrom?: Arrival,
  ) {}
}

export interface LegGait extends Gait {
  /** Feet for the whole plan, at each speed of `MOVEMENT_MODES` and at the best of them. */
  readonly limits: readonly number[];
  readonly limit: number;
  readonly mustApproach: boolean;
}

export function firstArrival({ start }: Ground, odd: boolean): Arrival {
  return new Arrival(start, 0, 0, odd, 0, 0);
}

/** A class, since hot closures lose their compiled code at every full garbage collection. */
class Flood {
  readonly #ground: Ground;
  readonly #gait: LegGait;
  readonly #prices: StepPrices;
  readonly #stamp: number;
  /** Feet of the shortest step. */
  readonly #shortest: number;
  readonly #queue = new FlatQueue<Arrival>();

  constructor(ground: Ground, gait: LegGait) {
    this.#ground = ground;
    this.#gait = gait;
    this.#prices = new StepPrices(ground.moveRules.board, gait);
    this.#shortest = ground.moveRules.board.data.cellFeet;
    this.#stamp = ++ground.floods;
  }

  from(starts: readonly Arrival[], maxArrivals: number): Arrival[] {
    const ground = this.#ground;
    const { moveRules } = ground;
    const { limit, mustApproach } = this.#gait;
    const ends: Arrival[] = [];
    for (const origin of starts) {
      const { place, feet, effort, odd, mask, toll } = origin;
      if (this.#improves(place, effort, toll))
        this.#queue.push(new Arrival(place, feet, effort, odd, mask, toll, undefined, origin), effort);
    }
    for (let arrival = this.#queue.pop(); arrival && ends.length < maxArrivals; arrival = this.#queue.pop()) {
      const { place, origin } = arrival;
      if (arrival.toll >= place.settledToll) continue;
      place.settledToll = arrival.toll;
      const approaches =
        !mustApproach || moveRules.feetToEnemy(place.position) <= moveRules.feetToEnemy(origin!.place.position);
      if (!arrival.previous || (place.cellCost.canStop && approaches)) ends.push(arrival);
      if (arrival.feet + this.#shortest > limit + FEET_TOLERANCE) continue;

      this.#stepAround(arrival, place, 0);
      if (ground.isLevel) continue;
      const below = ground.below(place);
      if (below) this.#stepTo(arrival, below, PLUMB, false);
      this.#stepAround(arrival, place, SLOPE, true);
      const above = ground.above(place);
      if (!above) continue;
      this.#stepTo(arrival, above, PLUMB, false);
      this.#stepAround(arrival, above, SLOPE);
    }
    return ends;
  }

  /** To the neighbours of `middle`, which is the arrival's own place or the one above it, or to the places under them. */
  #stepAround(arrival: Arrival, middle: Place, slope: number, descends = false): void {
    if (!middle.next) this.#ground.link(middle);
    const { next, exits, through } = middle;
    const { toll } = arrival;
    const leastEffort = arrival.effort + this.#shortest;
    for (let index = 0; index < next!.length; index++) {
      const to = descends ? this.#ground.below(next![index]!) : next![index]!;
      if (to && this.#isOpen(to, leastEffort, toll))
        this.#stepTo(arrival, to, slope + (exits![index]! & 1 ? DIAGONAL : STRAIGHT), ((through >> index) & 1) === 1);
    }
  }

  #stepTo(arrival: Arrival, to: Place, heading: number, through: boolean): void {
    const ground = this.#ground;
    const gait = this.#gait;
    const { place, origin } = arrival;
    const length = this.#prices.feet(place.cellCost, to.cellCost, heading, arrival.odd, through);
    const feet = arrival.feet + length;
    if (feet > gait.limits[paceOf(place.cellCost, to.cellCost).speed]! + FEET_TOLERANCE) return;
    const met = tollsMet(place, to, gait) & ~arrival.mask;
    const toll = met === 0 ? arrival.toll : arrival.toll + ground.evaluator.tollOf(met);
    const slanted = isSlanted(heading);
    const effort = arrival.effort + length + (slanted ? CROOKEDNESS : 0) + (arrival.previous ? 0 : DETOUR);
    if (!this.#improves(to, effort, toll)) return;
    this.#queue.push(
      new Arrival(to, feet, effort, arrival.odd !== slanted, arrival.mask | met, toll, arrival, origin),
      effort,
    );
  }

  /** No way there is known that is as short and as safe. */
  #isOpen(place: Place, effort: number, toll: number): boolean {
    return (
      place.stamp !== this.#stamp ||
      (toll < place.settledToll && (effort < place.queuedEffort || toll < place.queuedToll))
    );
  }

  #improves(place: Place, effort: number, toll: number): boolean {
    if (!this.#isOpen(place, effort, toll)) return false;
    if (place.stamp !== this.#stamp) place.settledToll = Infinity;
    place.stamp = this.#stamp;
    place.queuedEffort = effort;
    place.queuedToll = toll;
    return true;
  }
}

/** The arrivals at which the leg may end, nearest first. It gives up on the far ones after `maxArrivals`. */
export function flood(ground: Ground, starts: readonly Arrival[], gait: LegGait, maxArrivals: number): Arrival[] {
  return new Flood(ground, gait).from(starts, maxArrivals);
}

/** Every cell entered in the leg that ends at this arrival. */
export function pathOf(end: Arrival): GridPosition[] {
  const path: GridPosition[] = [];
  for (let arrival = end; arrival.previous; arrival = arrival.previous) path.push(arrival.place.position);
  return path.reverse();
}

/** At most so many of them, evenly spread, and always the first. */
export function sampleOf(arrivals: readonly Arrival[], size: number): readonly Arrival[] {
  const stride = Math.ceil(arrivals.length / size);
  return stride > 1 ? arrivals.filter((_, index) => index % stride === 0) : arrivals;
}

/** All the ways to be somewhere after the same actions. Candidates that share them share the floods from them too. */
export class Frontier {
  #floods?: Map<string, readonly Arrival[]>;
  #fingerprint?: number;

  constructor(readonly arrivals: readonly Arrival[]) {}

  /** Equal for the same places with the same movement used. */
  get fingerprint(): number {
    return (this.#fingerprint ??= this.arrivals.reduce(
      (hash, { place, feet, mask }) =>
        (hash + Math.imul(place.index + 1, 0x9e3779b1 + 7919 * Math.round(feet * 8) + 104729 * mask)) | 0,
      0,
    ));
  }

  onward(gait: LegGait, run: () => readonly Arrival[]): readonly Arrival[] {
    const key = `${gait.limits.join()}|${+gait.disengaged}${+gait.crawling}${+gait.mustApproach}`;
    return entryIn((this.#floods ??= new Map<string, readonly Arrival[]>()), key, run);
  }
}
