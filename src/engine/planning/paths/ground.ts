import { SpaceMemo } from "../../board/memo.js";
import type { Body, GridPosition } from "../../board/types.js";
import { moved } from "../../rules/creature/creature.js";
import { MoveRules, type CellCost } from "../../rules/movement/move-rules.js";
import { isMounted } from "../../rules/movement/company.js";
import { feetLeft } from "../../rules/economy/budget.js";
import { provokedBy, type Gait } from "../../rules/movement/step-rules.js";
import type { Combatant } from "../../model/state.js";
import { MOVEMENT_MODES, type MovementMode } from "../../model/vocabulary.js";
import { isInZone } from "../../rules/perception/zones.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import type { TurnBudget } from "../../model/turn.js";
import { heightsFor, type Heights } from "./heights.js";
import { isInWater } from "../../rules/movement/water.js";
import { PlanEvaluator } from "../../scoring/evaluate-plan.js";
import type { PositionScorer, Spot } from "../../scoring/position/position.js";

/** Guards and hazards share the 30 bits of a small integer. */
const MAX_TOLLS = 30;

/** One space that the deciding creature may be in, with all that has been worked out about it. Every field is set, so all have one shape. */
export class Place implements Body {
  spot?: Spot = undefined;
  /** Whether it stays in a leg that is thinned out. */
  notable?: boolean = undefined;
  /** The steps that the walls allow at this height, and where each leads. */
  exits?: readonly number[] = undefined;
  next?: readonly Place[] = undefined;
  /** A bit for each of them that leads through something solid. */
  through = 0;
  /** The places that a plumb step leads to; `null` where there is none. */
  above?: Place | null = undefined;
  below?: Place | null = undefined;
  /** Scratch of the flood whose number is `stamp`: the lowest toll settled here, and the latest arrival queued. */
  stamp = 0;
  settledToll = Infinity;
  queuedEffort = Infinity;
  queuedToll = Infinity;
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
export function tollsMet(from: Place, to: Place, gait: Pick<Gait, "disengaged" | "carried">): number {
  return provokedBy(from.cellCost, to.cellCost, gait) | (to.hazards & ~from.hazards);
}

/** The part of the board that one decision looks at, as a graph that grows as it is walked. */
export class Ground {
  readonly moveRules: MoveRules;
  readonly start: Place;
  /** It prices this ground's guards and hazards. */
  readonly evaluator: PlanEvaluator;
  /** No step changes its height. */
  readonly isLevel: boolean;
  floods = 0;
  readonly #appraisal: Appraisal;
  /** By cell and height. */
  readonly #places: SpaceMemo<Place>;
  #placeCount = 0;
  readonly #hazards;
  readonly #leash;
  readonly #heights: Heights;
  /** Those of `MOVEMENT_MODES` that it has any use for here, by index. A rider has none. */
  readonly #speeds: readonly number[];
  readonly #span: number;

  constructor(
    appraisal: Appraisal,
    scorer: PositionScorer,
    readonly mode: MovementMode,
    withinFeet: number,
  ) {
    const { state, self, board } = appraisal;
    this.#appraisal = appraisal;
    this.#leash = scorer.leash;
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
    this.#heights = heightsFor(appraisal, scorer, mode);
    this.isLevel = this.#heights.top === 0 && this.#heights.bottom === 0 && self.position.z === 0;
    const isWet = board.relief.hasWater || isInWater(state, self);
    const hasUse = (each: MovementMode) =>
      each === mode ||
      (each === "swim" ? isWet : mode !== "fly" && !this.isLevel) ||
      (isWet && each === "walk") ||
      (each === "burrow" && self.position.z < 0);
    this.#speeds = isMounted(state, self) ? [] : MOVEMENT_MODES.flatMap((each, index) => (hasUse(each) ? index : []));
    this.start = this.placeAt(board.indexOf(self.position.x, self.position.y), self.position.z);
  }

  /** Feet that are left at each speed of `MOVEMENT_MODES`. */
  limitsOf(self: Combatant, budget: TurnBudget): number[] {
    const { rules } = this.#appraisal.state;
    const limits = MOVEMENT_MODES.map(() => 0);
    for (const speed of this.#speeds) limits[speed] = feetLeft(self, MOVEMENT_MODES[speed]!, budget, rules);
    return limits;
  }

  placeAt(cell: number, z: number): Place {
    // The heights above and below the floor take turns, as the memo wants no negative keys.
    const key = z < 0 ? -2 * z - 1 : 2 * z;
    return this.#places.get(cell, key) ?? this.#places.keep(cell, key, this.#survey(cell, z));
  }

  /** Fills in `exits`, `next` and `through`. */
  link(place: Place): void {
    const { moveRules } = this;
    const { position } = place;
    const exits = (place.exits = moveRules.exitsFrom(position, this.#span));
    place.next = exits.map((exit) => this.placeAt(exit >> 1, position.z));
    for (let index = 0; moveRules.passesWalls && index < exits.length; index++)
      if (moveRules.leadsThrough(position, exits[index]!)) place.through |= 1 << index;
  }

  /** The place one cell up, if it can get there and has any reason to. */
  above(place: Place): Place | null {
    if (place.above !== undefined) return place.above;
    const { x, y, z } = place.position;
    const isOpen = z < this.#heights.top && this.moveRules.isOpenAbove(place.position);
    const above = isOpen ? this.placeAt(this.#appraisal.board.indexOf(x, y), z + 1) : null;
    return (place.above = above?.cellCost.mode === "jump" ? null : above);
  }

  below(place: Place): Place | null {
    if (place.below !== undefined) return place.below;
    const { x, y, z } = place.position;
    const isOpen = z > this.#heights.bottom && this.moveRules.isOpenAbove({ x, y, z: z - 1 });
    return (place.below = isOpen ? this.placeAt(this.#appraisal.board.indexOf(x, y), z - 1) : null);
  }

  #survey(cell: number, z: number): Place {
    const { state, self, board } = this.#appraisal;
    const position = board.positionOf(cell, z);
    let hazards = 0;
    for (let index = 0; index < this.#hazards.length; index++)
      if (isInZone(state, this.#hazards[index]!, moved(self, position)))
        hazards |= 1 << (this.moveRules.guards.length + index);
    const cost = this.moveRules.at(position);
    const strays = this.#leash?.mayStopAt({ position, span: self.span }) === false;
    return new Place(this.#placeCount++, position, strays ? { ...cost, canStop: false } : cost, hazards, self);
  }
}
