/**
 * The score of a whole plan: what its actions do, plus what its last place is worth after them, less the tolls on the
 * way. The actions are scored one by one as the plan grows (`outcome/`), and the place once (`position/`).
 */
import type { GridPosition } from "../board/types.js";
import type { Combatant } from "../model/state.js";
import type { Appraisal } from "./appraisal.js";
import { matchupOf } from "./estimate/matchup.js";
import { orderedTargets } from "./orders.js";
import type { Projection } from "./outcome/projection.js";
import type { Aftermath, PositionScorer, Spot } from "./position/position.js";
import { addTerms, noTerms, type Terms } from "./terms.js";

/** A plan's actions, from the last one back. Each that has an `aim` ends a leg of movement. */
export interface PlanActions {
  readonly projection: Projection;
  readonly aim?: { readonly targets: readonly unknown[] };
  readonly budget?: { readonly routineLength: number };
  readonly parent?: PlanActions;
}

/** A plan's movement, from the last leg back. */
export interface PlanMovement {
  /** Where the leg ends. What that is worth is kept with it. */
  readonly place: { readonly position: GridPosition; spot?: Spot };
  /** A bit for each toll met so far, and their price. */
  readonly mask: number;
  readonly toll: number;
  readonly origin?: PlanMovement;
}

/** For each leg from the last one back, the part of each guard's toll that falls away, as the plan may have dropped or disabled it by then. */
type Waivers = readonly (readonly number[])[];

/** The plan as it was during the leg that led up to its last aimed action. */
function beforeLastAim({ aim, parent }: PlanActions): PlanActions | undefined {
  return aim ? parent : parent && beforeLastAim(parent);
}

export class PlanEvaluator {
  readonly #appraisal: Appraisal;
  readonly #scorer: PositionScorer;
  readonly #guards: readonly Combatant[];
  /** What each bit of a mask costs in hit points: first the guards' opportunity attacks, then the hazards. */
  readonly #tolls: readonly number[];
  /** One blow of a Multiattack is hardly more of a turn than none, unless the creature has no more to give. */
  readonly #brokenOff: number;
  /** What each step that does nothing to anyone costs. */
  readonly fuss: number;

  constructor(
    appraisal: Appraisal,
    scorer: PositionScorer,
    guards: readonly Combatant[],
    hazards: readonly { readonly harm: number }[],
  ) {
    const { state, self, weights, turnValue } = appraisal;
    this.#appraisal = appraisal;
    this.#scorer = scorer;
    this.#guards = guards;
    const line = scorer.isCalledAway || orderedTargets(appraisal).length > 0 ? 0 : weights.holdsLine * turnValue;
    this.#tolls = [
      ...guards.map(
        (enemy) => line + weights.opportunity * appraisal.hurt(self, matchupOf(state, enemy, self).opportunity),
      ),
      ...hazards.map(({ harm }) => weights.opportunity * harm),
    ];
    // A turn is worth no more than what is left of the enemy at hand.
    const [enemy] = appraisal.enemies;
    this.fuss = scorer.fleeing || !enemy ? 0 : weights.fuss * Math.min(turnValue, appraisal.worthOf(enemy) * enemy.hp);
    const own = enemy && matchupOf(state, self, enemy);
    this.#brokenOff = own && Math.max(own.melee.damage, own.ranged.damage) > own.opportunity ? scorer.idleCost : 0;
  }

  tollOf(mask: number): number {
    let toll = 0;
    for (let bit = 0; mask >> bit !== 0; bit++) if (mask & (1 << bit)) toll += this.#tolls[bit]!;
    return toll;
  }

  /** The whole score, term by term. A search, which tries many movements with the same actions, calls the parts below. */
  termsOf(actions: PlanActions, movement: PlanMovement): Terms {
    const terms = addTerms(noTerms(), actions.projection.terms);
    this.valueOfMovement(movement, this.waiversOf(actions), this.aftermathOf(actions), terms);
    return terms;
  }

  /** The score of the start of a plan that goes on from where its movement ends, and costs this much damage. */
  termsOfLead({ projection }: PlanActions, { place, toll }: PlanMovement, damage: number): Terms {
    const { self, weights } = this.#appraisal;
    const terms = addTerms(noTerms(), projection.terms);
    terms.opportunity -= toll + weights.opportunity * this.#appraisal.hurt(self, damage);
    // Flight is measured from where each part of the plan starts.
    if (this.#scorer.fleeing) terms.attraction += this.#scorer.spotAt(place.position).attraction;
    return terms;
  }

  aftermathOf(actions: PlanActions): Aftermath {
    let waste = actions.aim && actions.budget?.routineLength === 1 ? this.#brokenOff : 0;
    for (let step = actions; step.parent; step = step.parent) if (!step.aim?.targets.length) waste += this.fuss;
    return this.#scorer.aftermathOf(actions.projection, waste);
  }

  /** A plan that `stays` has no leg after its last aimed action. */
  waiversOf(actions: PlanActions, stays = false): Waivers {
    const waivers: number[][] = [];
    const last = stays ? beforeLastAim(actions) : actions;
    for (let step = last; step && step.projection.outcomes.size > 0; step = beforeLastAim(step)) {
      const { outcomes } = step.projection;
      waivers.push(this.#guards.map(({ id }, bit) => this.#tolls[bit]! * (outcomes.get(id)?.score.outChance ?? 0)));
    }
    return waivers;
  }

  /** The last place less the tolls. Their terms are also added to `terms`, if it is given. */
  valueOfMovement(movement: PlanMovement, waivers: Waivers, aftermath: Aftermath, terms?: Terms): number {
    const { place } = movement;
    let { toll } = movement;
    for (let leg = 0, end = movement; leg < waivers.length && end.mask !== 0 && end.origin; leg++, end = end.origin) {
      const met = end.mask & ~end.origin.mask;
      for (let bit = 0; met >> bit !== 0; bit++) if (met & (1 << bit)) toll -= waivers[leg]![bit] ?? 0;
    }
    let { waste } = aftermath;
    for (let end = movement; end.origin; end = end.origin) if (end.place !== end.origin.place) waste += this.fuss;
    if (terms) {
      terms.opportunity -= toll;
      terms.cost -= waste;
    }
    return this.#scorer.valueOf((place.spot ??= this.#scorer.spotAt(place.position)), aftermath, terms) - toll - waste;
  }
}
