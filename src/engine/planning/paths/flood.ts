/**
 * One leg of movement, from many starts at once: Dijkstra's search, keeping for each place every way there that is
 * either shorter or safer than the others. A search from each start apart would cost a hundred times as much.
 */
import FlatQueue from "flatqueue";
import type { GridPosition } from "../../board/types.js";
import { entryIn } from "../../dice/memo.js";
import { nearsFear } from "../../rules/movement/move-rules.js";
import { TOLERANCE } from "../../rules/movement/walk-path.js";
import { DIAGONAL, isSlanted, PLUMB, SLOPE, STRAIGHT, type Ground, type Place } from "./ground.js";

/** Feet added for each slanted step, so that of two equal paths the straighter wins. */
const CROOKEDNESS = 0.001;
/** Feet added for a move before an action, so that of two equal plans the one with fewer moves wins. */
const DETOUR = 0.05;
const SAMPLE_SIZE = 16;

/** One way to be in a place at some point of the turn. A class for the same reason as `Aim`. */
export class Label {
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
    readonly previous?: Label,
    /** Where this leg began: the label at which the action before it was taken. */
    readonly origin?: Label,
    /** For the end of a teleport, its start. */
    readonly leapFrom?: Label,
  ) {}
}

export interface Gait {
  /** Feet for the whole plan. */
  readonly limit: number;
  readonly disengaged: boolean;
  readonly crawling: boolean;
  readonly mustApproach: boolean;
}

export function firstLabel({ start }: Ground, odd: boolean): Label {
  return new Label(start, 0, 0, odd, 0, 0);
}

/** A class, since hot closures lose their compiled code at every full garbage collection. */
class Flood {
  readonly #ground: Ground;
  readonly #gait: Gait;
  readonly #stamp: number;
  readonly #queue = new FlatQueue<Label>();

  constructor(ground: Ground, gait: Gait) {
    this.#ground = ground;
    this.#gait = gait;
    this.#stamp = ++ground.floods;
  }

  from(starts: readonly Label[], maxLabels: number): Label[] {
    const ground = this.#ground;
    const { moveRules } = ground;
    const { limit, mustApproach } = this.#gait;
    const shortest = moveRules.board.data.cellFeet;
    const ends: Label[] = [];
    for (const origin of starts) {
      const { place, feet, odd, mask, toll } = origin;
      const effort = origin.effort + (origin.previous ? DETOUR : 0);
      if (this.#improves(place, effort, toll))
        this.#queue.push(new Label(place, feet, effort, odd, mask, toll, undefined, origin), effort);
    }
    for (let label = this.#queue.pop(); label && ends.length < maxLabels; label = this.#queue.pop()) {
      const { place, origin } = label;
      if (label.toll >= place.settledToll) continue;
      place.settledToll = label.toll;
      const approaches =
        !mustApproach || moveRules.feetToEnemy(place.position) <= moveRules.feetToEnemy(origin!.place.position);
      if (!label.previous || (place.cellCost.canStop && approaches)) ends.push(label);
      if (label.feet + shortest > limit + TOLERANCE) continue;

      this.#stepAround(label, place, 0);
      for (let climb = -1; climb <= 1 && ground.mode === "fly"; climb += 2) {
        const middle = ground.shift(place, climb);
        if (!middle) continue;
        this.#stepTo(label, middle, PLUMB);
        this.#stepAround(label, middle, SLOPE);
      }
    }
    return ends;
  }

  /** To the neighbours of `middle`, which is the label's own place or the one above or below it. */
  #stepAround(label: Label, middle: Place, slope: number): void {
    if (!middle.next) this.#ground.link(middle);
    const { next, exits } = middle;
    for (let index = 0; index < next!.length; index++) {
      const to = next![index]!;
      if (to.stamp !== this.#stamp || label.toll < to.settledToll)
        this.#stepTo(label, to, slope + (exits![index]! & 1 ? DIAGONAL : STRAIGHT));
    }
  }

  #stepTo(label: Label, to: Place, kind: number): void {
    const ground = this.#ground;
    const { limit, disengaged, crawling } = this.#gait;
    const { place, origin } = label;
    const length =
      ground.stepFeet[kind + (label.odd ? ground.oddOffset : 0)]! * (to.cellCost.factor + (crawling ? 1 : 0));
    const feet = label.feet + length;
    if (feet > limit + TOLERANCE || nearsFear(place.cellCost, to.cellCost)) return;
    const provoked = disengaged ? 0 : place.cellCost.watched & ~to.cellCost.withinReach;
    const met = (provoked | (to.hazards & ~place.hazards)) & ~label.mask;
    const toll = met === 0 ? label.toll : label.toll + ground.tollOf(met);
    const slanted = isSlanted(kind);
    const effort = label.effort + length + (slanted ? CROOKEDNESS : 0);
    if (!this.#improves(to, effort, toll)) return;
    this.#queue.push(new Label(to, feet, effort, label.odd !== slanted, label.mask | met, toll, label, origin), effort);
  }

  #improves(place: Place, effort: number, toll: number): boolean {
    if (place.stamp !== this.#stamp) {
      place.stamp = this.#stamp;
      place.settledToll = Infinity;
    } else if (toll >= place.settledToll || (effort >= place.queuedEffort && toll >= place.queuedToll)) return false;
    place.queuedEffort = effort;
    place.queuedToll = toll;
    return true;
  }
}

/** The labels at which the leg may end, nearest first. It gives up on the far ones after `maxLabels`. */
export function flood(ground: Ground, starts: readonly Label[], gait: Gait, maxLabels: number): Label[] {
  return new Flood(ground, gait).from(starts, maxLabels);
}

/** Every cell entered in the leg that ends at this label. */
export function pathOf(end: Label): GridPosition[] {
  const path: GridPosition[] = [];
  for (let label = end; label.previous; label = label.previous) path.push(label.place.position);
  return path.reverse();
}

/** All the ways to be somewhere after the same actions. Candidates that share them share the floods from them too. */
export class Frontier {
  #floods?: Map<string, readonly Label[]>;
  #fingerprint?: number;
  #sample?: readonly Label[];

  constructor(readonly labels: readonly Label[]) {}

  /** A few of them, evenly spread, for a first impression. */
  get sample(): readonly Label[] {
    const { labels } = this;
    const stride = Math.ceil(labels.length / SAMPLE_SIZE);
    return (this.#sample ??= stride === 1 ? labels : labels.filter((_, index) => index % stride === 0));
  }

  /** Equal for the same places with the same movement used. */
  get fingerprint(): number {
    return (this.#fingerprint ??= this.labels.reduce(
      (hash, { place, feet, mask }) =>
        (hash + Math.imul(place.index + 1, 0x9e3779b1 + 7919 * Math.round(feet * 8) + 104729 * mask)) | 0,
      0,
    ));
  }

  onward(gait: Gait, run: () => readonly Label[]): readonly Label[] {
    const key = `${gait.limit}|${+gait.disengaged}${+gait.crawling}${+gait.mustApproach}`;
    return entryIn((this.#floods ??= new Map<string, readonly Label[]>()), key, run);
  }
}
