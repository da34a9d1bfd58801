import type { Cost } from "../../model/action.js";
import { canAfford } from "./budget.js";
import { canAct, has } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** Lair actions come on this initiative count, losing ties. */
export const LAIR_INITIATIVE = 20;

function canSpend(creature: Combatant, cost: Cost): boolean {
  if (!creature.profile.actions.some((action) => action.cost === cost && canAfford(creature, action))) return false;
  return canAct(creature) && !creature.hidden && !has(creature, "surprised");
}

/** Who may take one legendary action at the end of this creature's turn. */
export function legendaryActors(state: SimulationState, afterId: string): Combatant[] {
  return state.combatants.filter((creature) => creature.id !== afterId && canSpend(creature, "legendary"));
}

export function lairActors(state: SimulationState): Combatant[] {
  return state.combatants.filter((creature) => canSpend(creature, "lair"));
}
