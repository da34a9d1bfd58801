/** What a creature may still do when its turn is not its own. */
import type { Action } from "../../model/action.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnAction, TurnBudget } from "../../model/turn.js";
import { canAct, statsOf } from "../creature/effective-stats.js";
import { actionByKey } from "../economy/basic-actions.js";
import { noteOf, WHIM } from "../procedure/marks.js";

/** Whom it must lash out at in this turn, once the die has been rolled. */
export function victimOf(creature: Combatant): string | undefined {
  return statsOf(creature).compulsion?.to === "lashOut" ? noteOf(creature, WHIM) : undefined;
}

export function isPlainMeleeAttack({ attack, cost, spellLevel, spends, requires, routineOnly }: Action): boolean {
  const isOrdinary = cost === "action" && spellLevel === undefined && !spends?.length && !routineOnly;
  return attack?.kind === "melee" && isOrdinary && !requires?.priorAction;
}

/** Whether whatever compels or controls the creature leaves it this action. */
export function isLeftTo(creature: Combatant, action: Action): boolean {
  const { compulsion, control } = statsOf(creature);
  if (!compulsion)
    return !control?.bodyOnly || action.name === "" || (action.attack?.weapon === true && !action.spends?.length);
  if (compulsion.to === "lashOut") return isPlainMeleeAttack(action);
  if (action.key === "stand") return true;
  return compulsion.dashes === true && (action.key === "dash" || (action.key === "escape" && canAct(creature)));
}

/** Where a compelled creature goes is left to whoever moves it. */
export function isStepLeftTo(state: SimulationState, self: Combatant, step: TurnAction, budget: TurnBudget): boolean {
  const lashesOut = statsOf(self).compulsion?.to === "lashOut";
  if (step.type !== "action") return !lashesOut;
  const action = actionByKey(self, state.rules, step.key);
  if (action && !isLeftTo(self, action)) return false;
  return !lashesOut || (budget.done.length === 0 && step.targets.every((id) => id === victimOf(self)));
}
