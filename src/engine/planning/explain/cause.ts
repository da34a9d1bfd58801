/** What comes before a plan in its reason: why the creature flees, disobeys or does nothing. */
import type { GridPosition } from "../../board/types.js";
import { message, type Message } from "../../message.js";
import type { TurnAction, TurnBudget } from "../../model/turn.js";
import { combatantOf, findCombatant, isInPlay } from "../../rules/creature/creature.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import type { Beliefs } from "../../scoring/beliefs.js";
import { shocksTo } from "../../scoring/morale.js";
import { isSpared } from "../../scoring/orders.js";
import type { PositionScorer } from "../../scoring/position/position.js";
import { targetsOf } from "../plan.js";
import { barringDoor } from "./barrier.js";

/** What a creature decides on. */
export interface Decision {
  readonly appraisal: Appraisal;
  readonly beliefs: Beliefs;
  readonly scorer: PositionScorer;
  readonly budget: TurnBudget;
}

export function causeOfBreaking({ truth, self }: Pick<Appraisal, "truth" | "self">, morale: string): Message {
  const [shock] = shocksTo(truth, self);
  const breaks = message(`Plan.${morale}`);
  return shock ? message(`Plan.${shock}`, { breaks }) : breaks;
}

/** Why a plan does nothing to anyone, where that needs saying. */
function causeOfIdleness({ appraisal, beliefs, scorer, budget }: Decision, stays: boolean): Message | undefined {
  const { self, enemies } = appraisal;
  const { actions, unread } = self.profile;
  if (enemies.length === 0) return beliefs.unseen.length > 0 ? message("Plan.noEnemySeen") : message("Plan.noEnemy");
  if (budget.actions === 0 || budget.kind !== "turn") return undefined;
  if (enemies.every((enemy) => isSpared(self, enemy))) return message("Order.spares");
  if (scorer.leash) return message("Order.stays");
  if (!scorer.attraction.hasRoute) return barringDoor(appraisal) ?? message("Plan.noRoute");
  if (actions.length === 0) return message("Plan.noWeapon");
  const missed = [...actions.filter(({ id }) => self.unavailable?.includes(id)), ...unread].map(({ name }) => name);
  return stays && missed.length > 0 ? message("Plan.without", { names: [...new Set(missed)] }) : undefined;
}

/** How the plan stands with the creature's orders, unless it plainly obeys them. */
function stateOfOrders(
  { appraisal: { truth, self }, scorer: { leash, cutOff }, budget }: Decision,
  position: GridPosition,
  targets: readonly string[],
): Message | undefined {
  if (cutOff) return message("Order.noWay");
  if (leash?.short)
    return message(`Order.${leash.shortAt({ position, span: self.span }) < leash.short ? leash.order : "blocked"}`);
  if (self.orders?.fleeTo ?? self.orders?.reach) return message("Order.arrived");
  // The orders that a berserk creature believes in are not the GM's.
  const id = combatantOf(truth, self.id).orders?.attack;
  if (!id || targets.includes(id) || budget.done.some((done) => done.targets.includes(id))) return undefined;
  const target = findCombatant(truth, id);
  return target && isInPlay(target)
    ? message("Order.cannotAttack", { target: target.name })
    : message("Order.targetGone");
}

/** For a creature that acts of its own will. */
export function causeOf(
  decision: Decision,
  steps: readonly TurnAction[],
  finalCell: GridPosition,
): Message | undefined {
  const targets = targetsOf(steps);
  const stays = steps.every(({ type }) => type !== "move");
  return stateOfOrders(decision, finalCell, targets) ?? (targets[0] ? undefined : causeOfIdleness(decision, stays));
}
