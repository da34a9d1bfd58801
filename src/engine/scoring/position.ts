import type { Body, GridPosition } from "../board/types.js";
import { isInPlay } from "../rules/creature.js";
import { guardedReach } from "../rules/footing.js";
import { ADJACENT } from "../rules/requirement.js";
import { standingOf } from "../rules/standing.js";
import type { Combatant } from "../rules/state.js";
import type { Appraisal } from "./appraisal.js";
import { Attraction } from "./attraction.js";
import { Danger, type Exposure } from "./danger.js";
import { impactValue, remainingValue, zoneValue } from "./effect-value.js";
import type { Projection } from "./projection.js";
import { Teamwork } from "./teamwork.js";
import type { Terms } from "./terms.js";
import { CAUTION_PER_ROUND, IMPATIENT_ROUND, STAYS_IN_ZONE } from "./weights.js";

/** What a place is worth whatever the plan has done on the way, weighted. */
export interface Spot {
  readonly body: Body;
  readonly attraction: number;
  readonly ally: number;
  /** For grapples that it lets go of by standing there. */
  readonly cost: number;
  /** For each stance that has been asked about. */
  readonly exposures: Exposure[];
}

/** What a plan's actions change about every place: who may still act, and who may burst. */
export interface Aftermath {
  readonly stance: Combatant;
  readonly stanceIndex: number;
  /** For each of the threats, the chance that it takes its next turn. */
  readonly acts: readonly number[];
  readonly bursts: readonly { readonly enemy: Combatant; readonly feet: number; readonly value: number }[];
}

/** The terms that are scored once, on the state at the end of the turn. */
export class PositionScorer {
  readonly danger: Danger;
  readonly attraction: Attraction;
  readonly #appraisal: Appraisal;
  readonly #teamwork: Teamwork;
  readonly #caution: number;
  readonly #stances: unknown[] = [];
  readonly #grapples: readonly { readonly held: Combatant; readonly value: number }[];
  readonly #fleeing: boolean;

  constructor(appraisal: Appraisal, rumours: readonly Body[] = [], fleeing = false) {
    const { state, self, weights } = appraisal;
    this.#appraisal = appraisal;
    this.#fleeing = fleeing;
    this.danger = new Danger(appraisal);
    this.attraction = new Attraction(appraisal, this.danger, rumours);
    this.#teamwork = new Teamwork(appraisal, this.danger);
    this.#caution = fleeing ? 1 : CAUTION_PER_ROUND ** Math.max(0, state.round - IMPATIENT_ROUND);
    this.#grapples = appraisal.enemies.flatMap((held) =>
      held.effects
        .filter((effect) => effect.sourceId === self.id && effect.conditions?.includes("grappled") && isInPlay(held))
        .map((effect) => ({ held, value: weights.cost * Math.max(0, -remainingValue(appraisal, held, effect)) })),
    );
  }

  /** No place is worth more. */
  get ceiling(): number {
    const appraisal = this.#appraisal;
    const { self, enemies, weights } = appraisal;
    if (this.#fleeing) return Infinity;
    let ceiling = this.#teamwork.ceiling;
    for (const { zone } of standingOf(self).layers) {
      if (!zone || zone.placement) continue;
      for (const other of [...enemies, ...appraisal.allies]) {
        const worth =
          appraisal.threatOf(other) + (zone.impact ? Math.abs(impactValue(appraisal, self, other, zone.impact)) : 0);
        ceiling += weights.attraction * STAYS_IN_ZONE * worth;
      }
    }
    return ceiling;
  }

  spotAt(position: GridPosition): Spot {
    const appraisal = this.#appraisal;
    const { self, board, weights } = appraisal;
    const body = { position, span: self.span };
    let attraction = this.#fleeing ? this.#escapeValue(body) : weights.attraction * this.attraction.at(body);
    for (const { zone } of standingOf(self).layers) {
      if (zone && !zone.placement)
        attraction += weights.attraction * STAYS_IN_ZONE * zoneValue(appraisal, { ...self, position }, zone);
    }
    let cost = 0;
    for (const { held, value } of this.#grapples)
      if (board.distance(body, held) > Math.max(ADJACENT, guardedReach(self))) cost -= value;
    return { body, attraction, ally: this.#teamwork.at(body), cost, exposures: [] };
  }

  aftermathOf({ stance, fates }: Pick<Projection, "stance" | "fates">): Aftermath {
    const appraisal = this.#appraisal;
    const standing = standingOf(stance);
    if (!this.#stances.includes(standing)) this.#stances.push(standing);
    const bursts: { enemy: Combatant; feet: number; value: number }[] = [];
    for (const { fate, verdict } of fates.values()) {
      for (const { trigger } of standingOf(fate.creature).triggers) {
        if (trigger.event !== "death" || !trigger.area) continue;
        const value = verdict.dropChance * impactValue(appraisal, fate.creature, appraisal.self, trigger.impact);
        bursts.push({ enemy: fate.creature, feet: trigger.area.size, value });
      }
    }
    const acts = this.danger.threats.map(({ menace }) => 1 - (fates.get(menace.enemy.id)?.verdict.outChance ?? 0));
    return { stance, stanceIndex: this.#stances.indexOf(standing), acts, bursts };
  }

  /** The sum of the position terms. They are also added to `terms`, if it is given. */
  valueOf(spot: Spot, { stance, stanceIndex, acts, bursts }: Aftermath, terms?: Terms): number {
    const appraisal = this.#appraisal;
    const { weights, self, board } = appraisal;
    const exposure = (spot.exposures[stanceIndex] ??= this.danger.exposureAt(stance, spot.body));
    let damage = 0;
    let drawn = 0;
    for (let index = 0; index < acts.length; index++) {
      damage += acts[index]! * exposure.damage[index]!;
      drawn += acts[index]! * exposure.drawn[index]!;
    }
    let hazards = exposure.zones;
    for (const { enemy, feet, value } of bursts) if (board.distance(enemy, spot.body) <= feet) hazards += value;
    const hurt = appraisal.hurt(self, damage);
    const danger = weights.opportunity * hazards - this.#caution * weights.danger * hurt;
    // Drawing blows away from allies makes up for the danger, but never turns it into a gain.
    const ally = spot.ally + this.#caution * Math.min(weights.ally * drawn, 0.9 * weights.danger * hurt);
    if (terms) {
      terms.danger += danger;
      terms.ally += ally;
      terms.attraction += spot.attraction;
      terms.cost += spot.cost;
    }
    return danger + ally + spot.attraction + spot.cost;
  }

  /** For a creature that runs, every foot from the nearest enemy counts as a hit point. */
  #escapeValue(body: Body): number {
    const { board, enemies, self } = this.#appraisal;
    const feetFrom = (place: Body) => Math.min(...enemies.map((enemy) => board.distance(place, enemy)));
    return enemies.length === 0 ? 0 : feetFrom(body) - feetFrom(self);
  }
}
