import { isObscured, obscuringZones } from "./zones.js";
import { boardOf } from "../../board/board.js";
import { withConferred } from "../creature/conferred.js";
import { areAllies, isUp } from "../creature/creature.js";
import { has, statsOf, type EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** Feet within which a creature that is not hiding gives its place away by sound. */
const EARSHOT = 30;

/** Whether conditions and senses let one creature see another at this distance, with nothing in between. */
export function discerns(viewer: EffectiveStats, subject: EffectiveStats, distance: number): boolean {
  if (viewer.conditions.size === 0 && subject.conditions.size === 0) return true;
  if (viewer.conditions.has("unconscious") || viewer.conditions.has("petrified")) return false;
  const { blindsight, truesight } = viewer.profile.senses;
  if (blindsight > 0 && distance <= blindsight) return true;
  if (viewer.conditions.has("blinded") || subject.conditions.has("hiding")) return false;
  if (!subject.conditions.has("invisible")) return true;
  return viewer.features.has("sees-invisible") || (truesight > 0 && distance <= truesight);
}

/** Whether `viewer` sees `subject`, by eye or by blindsight. Lighting is ignored. */
export function perceives(state: SimulationState, viewer: Combatant, subject: Combatant): boolean {
  if (viewer.id === subject.id) return true;
  const board = boardOf(state.board);
  const distance = board.distance(viewer, subject);
  if (!discerns(statsOf(viewer), statsOf(subject), distance)) return false;
  const obscured = obscuringZones(state).length > 0 && (isObscured(state, viewer) || isObscured(state, subject));
  if (!obscured && (board.isOpen || board.canSee(viewer, subject))) return true;
  return distance <= viewer.profile.senses.blindsight && board.hasLineOfEffect(viewer, subject);
}

function locates(state: SimulationState, viewer: Combatant, subject: Combatant): boolean {
  if (perceives(state, viewer, subject)) return true;
  const board = boardOf(state.board);
  const distance = board.distance(viewer, subject);
  const { tremorsense } = viewer.profile.senses;
  if (tremorsense > 0 && distance <= tremorsense && subject.position.z <= 0) return true;
  if (distance > EARSHOT || has(subject, "hiding") || has(viewer, "unconscious")) return false;
  if (has(withConferred(state, viewer), "deafened") || has(withConferred(state, subject), "silenced")) return false;
  return board.hasLineOfEffect(viewer, subject);
}

/** Whether anyone on the side of `viewer` can tell where `subject` is. */
export function knowsOf(state: SimulationState, viewer: Combatant, subject: Combatant): boolean {
  if (subject.hidden) return false;
  if (state.options.knowsPositions || areAllies(viewer, subject)) return true;
  return state.combatants.some((ally) => areAllies(ally, viewer) && isUp(ally) && locates(state, ally, subject));
}
