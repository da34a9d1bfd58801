import type { Action } from "../model/action.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { ActionStep, TurnBudget } from "../model/turn.js";
import { findCombatant } from "../rules/creature/creature.js";
import { isPlainMeleeAttack, victimOf } from "../rules/targeting/compelled-steps.js";
import { checkStep } from "../rules/targeting/legality.js";
import { typicalDamage } from "../scoring/estimate/matchup.js";

/** The one attack of a creature that must lash out: its hardest, at the victim that the die has picked. */
export function lashingOut(state: SimulationState, self: Combatant, budget: TurnBudget): ActionStep | undefined {
  const victim = findCombatant(state, victimOf(self));
  if (!victim) return undefined;
  const damageOf = (action: Action): number => typicalDamage(state, self, victim, action);
  return self.profile.actions
    .filter(isPlainMeleeAttack)
    .sort((a, b) => damageOf(b) - damageOf(a))
    .map(({ key, id }): ActionStep => ({ type: "action", key, id, cost: "action", targets: [victim.id] }))
    .find((step) => !checkStep(state, self.id, step, budget));
}
