/**
 * Ready and Search, for a turn that has nobody to strike. Both end the turn and change nothing before it, so they are
 * tried on the best finished plan and cost the search nothing.
 */
import type { Body, GridPosition } from "../board/types.js";
import type { Action } from "../model/action.js";
import type { Combatant } from "../model/state.js";
import type { ActionStep, TurnAction, TurnBudget } from "../model/turn.js";
import { moved } from "../rules/creature/creature.js";
import { canReact, has, takesTurn } from "../rules/creature/effective-stats.js";
import { SEARCH } from "../rules/economy/basic-actions.js";
import { canAfford, paymentFor } from "../rules/economy/budget.js";
import { type Readiness, readinessesOf, READY } from "../rules/economy/ready.js";
import { perceives } from "../rules/perception/perception.js";
import { isSearchedFrom } from "../rules/perception/searching.js";
import { isReady } from "../rules/targeting/legality.js";
import { canReach, isEligible } from "../rules/targeting/targeting.js";
import type { Appraisal } from "../scoring/appraisal.js";
import type { Beliefs } from "../scoring/beliefs.js";
import { matchupOf, typicalDamage } from "../scoring/estimate/matchup.js";
import { Routes } from "../scoring/position/routes.js";
import { SEARCH_DAMAGE, WAITING } from "../scoring/weights.js";
import { travellerOf } from "../rules/movement/travel.js";

export interface SpareAction {
  readonly step: ActionStep;
  /** Hit points. */
  readonly value: number;
}

const isShot = ({ attack: { attack } }: Readiness): boolean => attack?.kind === "ranged";

/** The chance that the enemy walks into the attack's range before the creature's next turn. */
function chanceToCome(appraisal: Appraisal, self: Combatant, enemy: Combatant, readiness: Readiness): number {
  const { range } = readiness;
  const { state, board } = appraisal;
  if (!takesTurn(enemy, state.rules)) return 0;
  const stride = appraisal.strideOf(enemy);
  const { melee, ranged } = matchupOf(state, enemy, self);
  const isInView = board.hasLineOfEffect(self, enemy);
  // It comes as near as its own attack needs, or to where it has a shot.
  const needs = melee.damage >= ranged.damage ? melee.range : ranged.range;
  if (needs > range && (isInView || !isShot(readiness))) return WAITING.unlikely;
  const walk = new Routes(travellerOf(state, enemy), [enemy], 1).feetTo(self, stride + range);
  if (walk > stride + range) return WAITING.unlikely;
  return WAITING.comes * (isShot(readiness) ? 1 : appraisal.attention(enemy, self));
}

function valueOfReady(appraisal: Appraisal, beliefs: Beliefs, self: Combatant, readiness: Readiness): number {
  const { attack, range } = readiness;
  const { state, board } = appraisal;
  if (!canAfford(self, attack) || !isReady(state, self, attack) || has(self, "blinded")) return 0;
  const isWanted = (enemy: Combatant): boolean => !self.orders?.spare?.includes(enemy.id);
  // An enemy in its sights is one that it has just chosen not to attack.
  const isInSights = (enemy: Combatant): boolean =>
    board.distance(self, enemy) <= range && canReach(state, self, attack, enemy) && perceives(state, self, enemy);
  if (appraisal.enemies.some(isInSights)) return 0;
  let [value, nobodyYet] = [0, 1];
  for (const enemy of appraisal.opponentsOf(appraisal.self)) {
    if (!isWanted(enemy) || !isEligible(state, self, attack, enemy)) continue;
    if (!perceives(state, self, moved(enemy, self.position))) continue;
    const chance = chanceToCome(appraisal, self, enemy, readiness);
    value += nobodyYet * chance * appraisal.hurt(enemy, typicalDamage(state, self, enemy, attack));
    nobodyYet *= 1 - chance;
  }
  if (value > 0 || beliefs.unseen.length === 0) return value;
  // Of an enemy that it has not seen it knows nothing, and takes it to be like itself.
  const chance = isShot(readiness) ? WAITING.strangerInRange : WAITING.strangerInReach;
  return chance * Math.min(SEARCH_DAMAGE, Math.max(1, typicalDamage(state, self, self, attack)));
}

/** Each that the budget still allows at the end of a plan, and that is of some use there, best first. */
export function spareActionsAt(
  appraisal: Appraisal,
  beliefs: Beliefs,
  position: GridPosition,
  budget: TurnBudget,
): SpareAction[] {
  const { state, weights } = appraisal;
  const self = moved(appraisal.self, position);
  if (!weights.waits || !paymentFor(state, self, SEARCH, budget)) return [];
  const spare = ({ key, id, cost }: Action, value: number): SpareAction[] =>
    value > 0 && !self.unavailable?.includes(id)
      ? [{ step: { type: "action", key, id, cost, targets: [], odds: [] }, value: weights.damage * value }]
      : [];
  const isNear = (rumour: Body): boolean => isSearchedFrom(state, self, rumour);
  const finds = appraisal.enemies.length > 0 ? WAITING.findsOneMore * appraisal.turnValue : SEARCH_DAMAGE;
  return [
    ...spare(SEARCH, beliefs.rumours.some(isNear) ? finds : 0),
    ...(canReact(self, state.rules) ? readinessesOf(self) : []).flatMap((readiness) =>
      spare(readiness.ready, valueOfReady(appraisal, beliefs, self, readiness)),
    ),
  ].sort((a, b) => b.value - a.value);
}

export function isSpareAction({ id, key }: ActionStep): boolean {
  return id === READY || key === SEARCH.key;
}

/** The Dodge or Hide that a plan falls back on, whose action could go to something else. */
export function isFallback(step: TurnAction): boolean {
  return step.type === "action" && (step.key === "dodge" || step.key === "hide");
}
