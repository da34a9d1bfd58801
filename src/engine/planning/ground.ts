import type { Body, GridPosition } from "../board/types.js";
import { moved } from "../rules/creature.js";
import { Footing, type Foothold } from "../rules/footing.js";
import type { Combatant } from "../rules/state.js";
import type { MovementMode } from "../rules/vocabulary.js";
import { isInZone } from "../rules/zones.js";
import type { Appraisal } from "../scoring/appraisal.js";
import { matchupOf } from "../scoring/matchup.js";
import type { PositionScorer, Spot } from "../scoring/position.js";

/** Guards and hazards share the 30 bits of a small integer. */
const MAX_TOLLS = 30;

/** The ways that a step can go, as indices into `Ground.stepFeet`. */
const STRAIGHT = 0;
const DIAGONAL = 1;
const SLOPE = 2;
const PLUMB = 4;
const STEP_KINDS = [STRAIGHT, DIAGONAL, SLOPE, SLOPE + DIAGONAL, PLUMB];

/** Whether a step of this kind counts as a diagonal, for the alternating rules. */
export function isSlanted(kind: number): boolean {
  return kind !== STRAIGHT && kind !== PLUMB;
}

/** One space that the deciding creature may be in, with all that has been worked out about it. */
export class Place implements Body {
  spot?: Spot;
  /** Whether it stays in a leg that is thinned out. */
  notable?: boolean;
  next?: Place[];
  /** The kind of the step to each of `next`. */
  kinds?: number[];
  /** Scratch of the flood whose number is `stamp`: the lowest toll settled here, and the latest label queued. */
  stamp = 0;
  settledToll = 0;
  queuedEffort = 0;
  queuedToll = 0;
  readonly span: number;
  #occupant?: Combatant;
  readonly #mover: Combatant;

  constructor(
    readonly index: number,
    readonly position: GridPosition,
    readonly foothold: Foothold,
    /** A bit for each hazard that covers it. */
    readonly hazards: number,
    mover: Combatant,
  ) {
    this.#mover = mover;
    this.span = mover.span;
  }

  /** The deciding creature, standing here. */
  get occupant(): Combatant {
    return (this.#occupant ??= moved(this.#mover, this.position));
  }
}

/** The part of the board that one decision looks at, as a graph that grows as it is walked. */
export class Ground {
  readonly footing: Footing;
  readonly start: Place;
  /** What each bit of a toll mask costs in hit points: first the opportunity attacks, then the hazards. */
  readonly tolls: readonly number[];
  /** Feet for each kind of step; add the number of kinds after an odd number of diagonals. */
  readonly stepFeet: readonly number[];
  readonly oddOffset = STEP_KINDS.length;
  floods = 0;
  readonly #appraisal: Appraisal;
  readonly #places = new Map<number, Place>();
  readonly #hazards;
  /** Cells. Nothing is gained above it. */
  readonly #top: number;
  readonly #span: number;

  constructor(
    appraisal: Appraisal,
    scorer: PositionScorer,
    readonly mode: MovementMode,
    withinFeet: number,
  ) {
    const { state, self, board, weights } = appraisal;
    this.#appraisal = appraisal;
    this.footing = new Footing(state, self, mode, withinFeet);
    const { guards } = this.footing;
    this.#span = scorer.attraction.mustSqueeze ? this.footing.narrowSpan : self.span;
    this.#hazards = scorer.danger.hazards
      .filter(({ zone }) => zone.events.includes("enter"))
      .slice(0, MAX_TOLLS - guards.length);
    this.tolls = [
      ...guards.map(({ enemy }) => appraisal.hurt(self, matchupOf(state, enemy, self).opportunity)),
      ...this.#hazards.map(({ harm }) => harm),
    ].map((toll) => weights.opportunity * toll);
    this.stepFeet = [false, true].flatMap((odd) =>
      STEP_KINDS.map((kind) => board.stepFeet((kind & DIAGONAL) !== 0, kind >= SLOPE, odd, kind !== PLUMB)),
    );
    const heights = scorer.danger.threats.map(({ menace: { enemy } }) => {
      const { melee, ranged } = matchupOf(state, enemy, self);
      const earthbound = enemy.profile.speeds.fly === 0 && melee.damage > ranged.damage && weights.danger > 0;
      return enemy.position.z + (earthbound ? Math.floor(melee.range / state.board.cellFeet) + 1 : 0);
    });
    this.#top = mode === "fly" ? Math.min(state.board.ceiling, Math.max(0, ...heights)) : 0;
    this.start = this.placeAt(board.indexOf(self.position.x, self.position.y), self.position.z);
  }

  placeAt(cell: number, z: number): Place {
    const { state, self, board } = this.#appraisal;
    const key = z * state.board.width * state.board.height + cell;
    let place = this.#places.get(key);
    if (!place) {
      const position = board.positionOf(cell, z);
      let hazards = 0;
      for (let index = 0; index < this.#hazards.length; index++)
        if (isInZone(state, this.#hazards[index]!, moved(self, position)))
          hazards |= 1 << (this.footing.guards.length + index);
      this.#places.set(key, (place = new Place(this.#places.size, position, this.footing.at(position), hazards, self)));
    }
    return place;
  }

  /** Fills in `next` and `kinds`. */
  link(place: Place): void {
    const { board } = this.#appraisal;
    const { x, y, z } = place.position;
    const cell = board.indexOf(x, y);
    const next: Place[] = [];
    const kinds: number[] = [];
    const join = (to: number, height: number, kind: number): void => {
      const other = this.placeAt(to, height);
      if (other.foothold.factor === Infinity || other.foothold.fearDistance < place.foothold.fearDistance) return;
      next.push(other);
      kinds.push(kind);
    };
    const steps = board.stepsFrom(cell, this.#span);
    for (const { to, diagonal } of steps) join(to, z, diagonal ? DIAGONAL : STRAIGHT);
    for (const height of this.mode === "fly" ? [z - 1, z + 1] : []) {
      if (height < 0 || (height > z && height > this.#top)) continue;
      join(cell, height, PLUMB);
      for (const { to, diagonal } of steps) join(to, height, SLOPE + (diagonal ? DIAGONAL : STRAIGHT));
    }
    place.next = next;
    place.kinds = kinds;
  }

  tollOf(mask: number): number {
    let toll = 0;
    for (let bit = 0; mask >> bit !== 0; bit++) if (mask & (1 << bit)) toll += this.tolls[bit]!;
    return toll;
  }
}
