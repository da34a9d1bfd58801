import type { Body } from "../../board/types.js";
import { averageOf } from "../../dice/odds.js";
import { isPresent } from "../../rules/creature/creature.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import { ADJACENT, hasAllyBeside } from "../../rules/creature/nearness.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import { curesOf } from "./arsenal.js";
import { Cohesion } from "../position/cohesion.js";
import type { Danger } from "../position/danger.js";
import { matchupOf } from "./matchup.js";
import { ESCORT_FEET, OUT_OF_HEALING_RANGE, SUPPORT } from "../weights.js";
import { healingIn } from "../../model/parts.js";
import type { Requirements } from "../../rules/mechanics/requirement.js";

/** A place that the creature should stay near, and what each stride beyond `slack` feet costs. */
interface Tether {
  readonly to: Body;
  readonly slack: number;
  readonly perStride: number;
}

/** It strikes better at an enemy that has one of its allies beside it. */
export function needsFriend(ally: Combatant): boolean {
  const { features, riders } = statsOf(ally);
  const asks = (wanted: Requirements | undefined): boolean =>
    !!wanted?.some((each) => (each.kind === "any" ? each.options.some(asks) : each.kind === "allyBeside" && !each.not));
  return features.has("pack-tactics") || riders.some((rider) => asks(rider.if));
}

/** What standing next to an enemy does for the side: it opens that enemy up to allies, and spoils its shots. */
function engagementValue(appraisal: Appraisal, enemy: Combatant, pinned: boolean): number {
  const { state, self, allies } = appraisal;
  let value = 0;
  if (!hasAllyBeside(state, self, enemy)) {
    for (const ally of allies) {
      if (needsFriend(ally) && appraisal.canEngage(ally, enemy))
        value += SUPPORT * appraisal.attention(ally, enemy) * appraisal.hurt(enemy, appraisal.threatOf(ally));
    }
  }
  const { melee, ranged } = matchupOf(state, enemy, self);
  const own = matchupOf(state, self, enemy);
  const { opportunity } = own;
  // It either stays and fights with its second-best weapon, or leaves and is struck.
  if (!pinned && ranged.damage > melee.damage && own.melee.damage > own.ranged.damage)
    value += Math.min(
      appraisal.hurt(enemy, opportunity),
      (ranged.damage - melee.damage) * appraisal.worthOfOpponents(enemy),
    );
  return value;
}

function healerTethers(appraisal: Appraisal, stride: number): Tether[] {
  const { state, self } = appraisal;
  const cures = curesOf(self).filter(({ targeting }) => targeting.type === "creatures");
  if (cures.length === 0) return [];
  const amount = Math.max(
    ...cures.flatMap(({ impacts }) => impacts.map((impact) => averageOf(healingIn(impact) ?? "0"))),
  );
  const slack = stride + Math.max(...cures.map(reachOf));
  return state.combatants
    .filter((ally) => ally.side === self.side && ally.id !== self.id && isPresent(ally) && ally.hp < ally.maxHp)
    .map((ally) => ({
      to: ally,
      slack,
      perStride: OUT_OF_HEALING_RANGE * (1 - ally.hp / ally.maxHp) ** 2 * (amount + appraisal.threatOf(ally)),
    }));
}

/** For an escort, the ally that has the most to lose for each HP. */
export function wardOf(appraisal: Appraisal): Combatant | undefined {
  if (appraisal.weights.escort <= 0) return undefined;
  return appraisal.allies.reduce<Combatant | undefined>(
    (ward, ally) => (!ward || appraisal.worthOf(ally) > appraisal.worthOf(ward) ? ally : ward),
    undefined,
  );
}

/** What a place does for the creature's allies. */
export class Teamwork {
  readonly #appraisal: Appraisal;
  readonly #stride: number;
  readonly #cohesion: Cohesion;
  readonly #engagements: readonly { readonly enemy: Combatant; readonly value: number }[];
  readonly #tethers: readonly Tether[];

  constructor(appraisal: Appraisal, danger: Danger) {
    const { self, weights, turnValue } = appraisal;
    const ward = wardOf(appraisal);
    this.#appraisal = appraisal;
    this.#stride = Math.max(ADJACENT, appraisal.strideOf(self));
    this.#cohesion = new Cohesion(appraisal, danger.areaShare);
    this.#engagements = danger.threats.map(({ enemyReach: { enemy, pinned } }) => ({
      enemy,
      value: engagementValue(appraisal, enemy, pinned),
    }));
    this.#tethers = [
      ...healerTethers(appraisal, this.#stride),
      ...(ward ? [{ to: ward, slack: ESCORT_FEET, perStride: weights.escort * appraisal.caution * turnValue }] : []),
    ];
  }

  /** No place is worth more. */
  get ceiling(): number {
    return this.#appraisal.weights.ally * this.#engagements.reduce((sum, { value }) => sum + value, 0);
  }

  /** Weighted. */
  at(body: Body): number {
    const { board, weights } = this.#appraisal;
    let value = 0;
    for (const { to, slack, perStride } of this.#tethers)
      value -= (perStride * Math.max(0, board.distance(body, to) - slack)) / this.#stride;
    for (const { enemy, value: gain } of this.#engagements)
      if (gain > 0 && board.distance(body, enemy) <= ADJACENT) value += gain;
    return weights.ally * value + this.#cohesion.at(body);
  }
}
