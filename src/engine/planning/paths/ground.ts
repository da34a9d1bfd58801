import { SpaceMemo } from "../../board/memo.js";
import type { Body, GridPosition } from "../../board/types.js";
import { moved } from "../../rules/creature/creature.js";
import { MoveRules, type CellCost } from "../../rules/movement/move-rules.js";
import { provokedBy, type Gait } from "../../rules/movement/step-rules.js";
import type { Combatant } from "../../model/state.js";
import type { MovementMode } from "../../model/vocabulary.js";
import { isInZone } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { matchupOf } from "../../scoring/estimate/matchup.js";
import { PlanEvaluator } from "../../scoring/evaluate-plan.js";
import type { PositionScorer, Spot } from "../../scoring/position/position.js";

/** Guards and hazards share the 30 bits of a small integer. */
const MAX_TOLLS = 30;

/** One space that the deciding creature may be in, with all that has been worked out about it. */
export class Place implements Body {
  spot?: Spot;
  /** Whether it stays in a leg that is thinned out. */
  notable?: boolean;
  /** The steps that the walls allow at this height, and where each leads. */
  exits?: readonly number[];
  next?: readonly Place[];
  /** Scratch of the flood whose number is `stamp`: the lowest toll settled here, and the latest arrival queued. */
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
    readonly cellCost: CellCost,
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

/** The bits of the tolls that one step incurs: the opportunity attacks that it provokes, and the hazards that it enters. */
export function tollsMet(from: Place, to: Place, gait: Pick<Gait, "disengaged">): number {
  return provokedBy(from.cellCost, to.cellCost, gait) | (to.hazards & ~from.hazards);
}

/** The part of the board that one decision looks at, as a graph that grows as it is walked. */
export class Ground {
  readonly moveRules: MoveRules;
  readonly start: Place;
  /** It prices this ground's guards and hazards. */
  readonly evaluator: PlanEvaluator;
  floods = 0;
  readonly #appraisal: Appraisal;
  /** By cell and height. */
  readonly #places: SpaceMemo<Place>;
  #placeCount = 0;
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
    this.#places = new SpaceMemo(board.cellCount, Infinity);
    this.moveRules = new MoveRules(state, self, mode, withinFeet);
    const { guards } = this.moveRules;
    this.#span = scorer.attraction.mustSqueeze ? this.moveRules.narrowSpan : self.span;
    this.#hazards = scorer.danger.hazards
      .filter(({ zone }) => zone.events.includes("enter"))
      .slice(0, MAX_TOLLS - guards.length);
    this.evaluator = new PlanEvaluator(
      appraisal,
      scorer,
      guards.map(({ enemy }) => enemy),
      this.#hazards,
    );
    const heights = scorer.danger.threats.map(({ enemyReach: { enemy } }) => {
      const { melee, ranged } = matchupOf(state, enemy, self);
      const earthbound = enemy.profile.speeds.fly === 0 && melee.damage > ranged.damage && weights.danger > 0;
      return enemy.position.z + (earthbound ? board.cellsWithin(melee.range) + 1 : 0);
    });
    this.#top = mode === "fly" ? Math.min(state.board.ceiling, Math.max(0, ...heights)) : 0;
    this.start = this.placeAt(board.indexOf(self.position.x, self.position.y), self.position.z);
  }

  placeAt(cell: number, z: number): Place {
    return this.#places.get(cell, z) ?? this.#places.keep(cell, z, this.#survey(cell, z));
  }

  /** Fills in `exits` and `next`. */
  link(place: Place): void {
    const { board } = this.#appraisal;
    const { x, y, z } = place.position;
    place.exits = board.exitsFrom(board.indexOf(x, y), this.#span);
    place.next = place.exits.map((exit) => this.placeAt(exit >> 1, z));
  }

  /** The place one cell up or down, if a flyer has any reason to go there. */
  shift({ position: { x, y, z } }: Place, climb: number): Place | undefined {
    if (climb > 0 ? z + climb > this.#top : z + climb < 0) return undefined;
    return this.placeAt(this.#appraisal.board.indexOf(x, y), z + climb);
  }

  #survey(cell: number, z: number): Place {
    const { state, self, board } = this.#appraisal;
    const position = board.positionOf(cell, z);
    let hazards = 0;
    for (let index = 0; index < this.#hazards.length; index++)
      if (isInZone(state, this.#hazards[index]!, moved(self, position)))
        hazards |= 1 << (this.moveRules.guards.length + index);
    return new Place(this.#placeCount++, position, this.moveRules.at(position), hazards, self);
  }
}
