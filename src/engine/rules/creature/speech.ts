/** Verbal components, and what stops them. */
import type { Action } from "../../model/action.js";
import { withConferred } from "./conferred.js";
import { statsOf } from "./effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** dnd5e's property of a spell with a verbal component. */
export const VERBAL = "vocal";

export function isVerbal({ spellLevel, properties }: Action): boolean {
  return spellLevel !== undefined && properties?.includes(VERBAL) === true;
}

/** By its own effects, wherever it stands. */
export function isSilenced(creature: Combatant): boolean {
  const { conditions, features } = statsOf(creature);
  return conditions.has("silenced") || features.has("no-verbal-spells");
}

/** Whether the action needs no words, or the creature can speak them where it stands. */
export function canVoice(state: SimulationState, creature: Combatant, action: Action): boolean {
  return !isVerbal(action) || !isSilenced(withConferred(state, creature));
}
