/** What the values of all reactions are built from. */
import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { freshBudget } from "../../rules/economy/budget.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TargetOdds } from "../../model/turn.js";
import { Appraisal } from "../../scoring/appraisal.js";
import { applyUse } from "../../scoring/outcome/apply-use.js";
import { emptyProjection } from "../../scoring/outcome/projection.js";
import { weightsFor } from "../../scoring/temperaments.js";
import { nameOfAction } from "../../rules/creature/names.js";

export interface Evaluation {
  /** Hit points. */
  readonly value: number;
  readonly reason: Message;
}

export function helping(action: Action, value: number): Evaluation | undefined {
  return value > 0 ? { value, reason: message("ReactionAdvice.helps", { action: nameOfAction(action) }) } : undefined;
}

export function appraise(state: SimulationState, creature: Combatant): Appraisal {
  return new Appraisal(state, creature, weightsFor(creature, state.options.lethality));
}

/** What an action is worth to its actor, leaving out what it spends and how it may be answered. */
export function worthOfUse(
  appraisal: Appraisal,
  action: Action,
  targets: readonly Combatant[],
  odds: TargetOdds[] = [],
): number {
  const use = { action, from: appraisal.self.position, targets, budget: freshBudget() };
  const { value, terms } = applyUse(appraisal, emptyProjection(appraisal), use, odds);
  return value - terms.cost;
}
