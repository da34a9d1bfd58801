import type { Body, GridPosition } from "../../board/types.js";
import { isInPlay, moved } from "../../rules/creature/creature.js";
import { guardedReach } from "../../rules/movement/move-rules.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import { Attraction } from "./attraction.js";
import { Danger, type Exposure } from "./danger.js";
import { impactValue, remainingValue, zoneValue } from "../estimate/effect-value.js";
import type { Projection } from "../outcome/projection.js";
import { Teamwork } from "../estimate/teamwork.js";
import type { Terms } from "../terms.js";
import { BREATHER, MOST_MADE_UP, SHY_FEET, SLIPS_AWAY, STAYS_IN_ZONE } from "../weights.js";
import { burstsOf } from "../outcome/creature-outcome.js";
import { postOf } from "../orders.js";
import { type Leash, leashOf } from "./leash.js";
import type { Goal } from "./compelled-goal.js";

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
  /** The plan does nothing of use to anyone else, and only keeps the creature safe. */
  readonly idle: boolean;
  /** It begins a spell of use that lasts, so its turn is not wasted even then. */
  readonly prepares: boolean;
  /** Hit points for its actions on nobody, and for a Multiattack that it breaks off. */
  readonly waste: number;
  readonly bursts: readonly { readonly enemy: Combatant; readonly feet: number; readonly value: number }[];
}

export interface Outlook {
  /** Where unseen enemies were last seen. */
  readonly rumours: readonly Body[];
  /** For a creature that runs. It takes the place of the wish to be near the enemy. */
  readonly goal?: Goal;
  /** The turn's action is already spent. */
  readonly hasActed: boolean;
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
  readonly fleeing: boolean;
  readonly #goal?: Goal;
  readonly hasActed: boolean;
  /** The damage to expect if it stays as it is, and the share of its side's damage that goes on without it. */
  readonly #damageHere: number;
  readonly #fightsOn: number;
  readonly idleCost: number;
  readonly leash?: Leash;
  /** It has a post and no way to it. */
  readonly cutOff: boolean;
  /** The enemies that it keeps away from, and what ending beside one costs. */
  readonly #shunned: readonly Combatant[];
  readonly #shyness: number;

  constructor(appraisal: Appraisal, { rumours, goal, hasActed }: Outlook) {
    const { self, board, weights } = appraisal;
    this.#appraisal = appraisal;
    const fleeing = (this.fleeing = !!goal);
    this.#goal = goal;
    this.danger = new Danger(appraisal);
    const post = fleeing ? undefined : postOf(appraisal);
    const isAway = post && board.distance(self, post.body) > post.slack;
    const way = isAway ? new Attraction(appraisal, this.danger, rumours, post.body) : undefined;
    this.cutOff = way?.hasRoute === false;
    this.attraction = way?.hasRoute ? way : new Attraction(appraisal, this.danger, rumours);
    if (post && !this.cutOff) this.leash = leashOf(appraisal, post, way);
    this.hasActed = hasActed;
    this.#damageHere = this.danger.exposureAt(self, self).damage.reduce((sum, each) => sum + each, 0);
    const fighting = appraisal.allies.filter((ally) =>
      appraisal.opponentsOf(ally).some((enemy) => appraisal.canEngage(ally, enemy)),
    );
    const others = fighting.reduce((sum, ally) => sum + appraisal.threatOf(ally), 0);
    this.#fightsOn = Math.max(BREATHER, (weights.stalling * others) / (others + appraisal.threatOf(self)));
    const [nearest] = appraisal.enemies;
    const keenness = nearest && appraisal.canEngage(self, nearest) ? weights.keenness : 0;
    this.idleCost = nearest ? (weights.idleness + keenness) * appraisal.turnValue : 0;

    this.#teamwork = new Teamwork(appraisal, this.danger);
    // In a stand-off, somebody has to take the first blows.
    const daring = weights.daring * (1 - appraisal.patience) * (1 - this.danger.pressure);
    this.#caution = fleeing ? 1 : this.leash?.order === "fleeTo" ? 0 : appraisal.caution * (1 - daring);
    const { shoots } = this.attraction;
    const wish = shoots ? weights.shyness : weights.timidity;
    // One that is caught, or has waited long enough with nothing to shoot, gives up no turn to get away.
    const share = nearest && board.distance(self, nearest) <= ADJACENT ? 0 : shoots ? 1 : appraisal.patience;
    this.#shyness = this.#caution * Math.max(share * wish, Math.min(wish, SLIPS_AWAY)) * appraisal.turnValue;
    this.#shunned = (wish > 0 && !fleeing ? this.danger.threats : []).flatMap(({ enemyReach: { enemy, pinned } }) =>
      shoots || !pinned ? enemy : [],
    );
    this.#grapples = appraisal.enemies.flatMap((held) =>
      held.effects
        .filter((effect) => effect.sourceId === self.id && effect.conditions?.includes("grappled") && isInPlay(held))
        .map((effect) => ({ held, value: weights.cost * Math.max(0, -remainingValue(appraisal, held, effect)) })),
    );
  }

  /** It runs, or is on the way to its post. */
  get isCalledAway(): boolean {
    return this.fleeing || !!this.leash?.short;
  }

  /** No place is worth more. */
  get ceiling(): number {
    const appraisal = this.#appraisal;
    const { self, enemies, weights, state } = appraisal;
    const { width, height, ceiling: top, cellFeet } = state.board;
    // No flight gains more feet than the board has. The bound must be finite, as the search subtracts from it.
    const longestFlight = (width + height + top + Math.abs(self.position.z)) * cellFeet;
    let ceiling = this.#teamwork.ceiling + (this.fleeing ? longestFlight : 0);
    for (const { zone } of statsOf(self).zones) {
      if (zone.placement) continue;
      for (const other of [...enemies, ...appraisal.allies]) {
        const worth = appraisal.threatOf(other) + Math.abs(impactValue(appraisal, self, other, zone.impacts));
        ceiling += weights.attraction * STAYS_IN_ZONE * worth;
      }
    }
    return ceiling;
  }

  spotAt(position: GridPosition): Spot {
    const appraisal = this.#appraisal;
    const { self, board, weights } = appraisal;
    const body = { position, span: self.span };
    const { leash } = this;
    if (leash?.short) return { body, attraction: leash.at(body), ally: 0, cost: 0, exposures: [] };
    let attraction = this.#goal ? this.#goal(body) : weights.attraction * this.attraction.at(body);
    let feet = SHY_FEET;
    for (const enemy of this.#shunned) feet = Math.min(feet, board.distance(body, enemy));
    attraction += (leash?.at(body) ?? 0) - (this.#shyness * (SHY_FEET - feet)) / (SHY_FEET - ADJACENT);
    for (const { zone } of statsOf(self).zones) {
      if (!zone.placement)
        attraction += weights.attraction * STAYS_IN_ZONE * zoneValue(appraisal, moved(self, position), zone);
    }
    let cost = 0;
    for (const { held, value } of this.#grapples)
      if (board.distance(body, held) > Math.max(ADJACENT, guardedReach(self))) cost -= value;
    return { body, attraction, ally: this.#teamwork.at(body), cost, exposures: [] };
  }

  aftermathOf(
    { stance, outcomes, concentrating, terms }: Pick<Projection, "stance" | "outcomes" | "concentrating" | "terms">,
    waste = 0,
  ): Aftermath {
    const appraisal = this.#appraisal;
    const stats = statsOf(stance);
    if (!this.#stances.includes(stats)) this.#stances.push(stats);
    const bursts: { enemy: Combatant; feet: number; value: number }[] = [];
    let idle = !this.fleeing && !this.hasActed;
    for (const { outcome, score } of outcomes.values()) {
      const { damage, control, healing, buff } = score.terms;
      if (outcome.creature.id !== stance.id && Math.max(damage, control, healing, buff) > 0) idle = false;
      for (const { feet, impacts } of burstsOf(outcome.creature)) {
        const value = score.dropChance * impactValue(appraisal, outcome.creature, appraisal.self, impacts);
        bursts.push({ enemy: outcome.creature, feet, value });
      }
    }
    const acts = this.danger.threats.map(
      ({ enemyReach }) => 1 - (outcomes.get(enemyReach.enemy.id)?.score.outChance ?? 0),
    );
    const prepares = !!concentrating && terms.buff > 0;
    return { stance, stanceIndex: this.#stances.indexOf(stats), acts, bursts, idle, prepares, waste };
  }

  /** The sum of the position terms. They are also added to `terms`, if it is given. */
  valueOf(spot: Spot, { stance, stanceIndex, acts, bursts, idle, prepares }: Aftermath, terms?: Terms): number {
    const appraisal = this.#appraisal;
    const { weights, board } = appraisal;
    const exposure = (spot.exposures[stanceIndex] ??= this.danger.exposureAt(stance, spot.body));
    let damage = 0;
    let drawn = 0;
    for (let index = 0; index < acts.length; index++) {
      damage += acts[index]! * exposure.damage[index]!;
      drawn += acts[index]! * exposure.drawn[index]!;
    }
    let hazards = exposure.zones;
    for (const { enemy, feet, value } of bursts) if (board.distance(enemy, spot.body) <= feet) hazards += value;
    // Giving up a turn to be safe only puts the blow off, unless allies fight on in the meantime.
    if (idle && damage < this.#damageHere) damage += (1 - this.#fightsOn) * (this.#damageHere - damage);
    const hurt = this.danger.costOf(damage);
    const danger = weights.opportunity * hazards - this.#caution * weights.danger * hurt;
    // Drawing blows away from allies makes up for the danger, but never turns it into a gain.
    const ally = spot.ally + this.#caution * Math.min(weights.ally * drawn, MOST_MADE_UP * weights.danger * hurt);
    const attraction = spot.attraction - (idle && !prepares ? this.idleCost : 0);
    if (terms) {
      terms.danger += danger;
      terms.ally += ally;
      terms.attraction += attraction;
      terms.cost += spot.cost;
    }
    return danger + ally + attraction + spot.cost;
  }
}
