/** Who can tell where a creature is, seen or not. */
import { boardOf } from "../../board/board.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { withConferred } from "../creature/conferred.js";
import { areAllies, isUp } from "../creature/creature.js";
import { has, statsOf } from "../creature/effective-stats.js";
import { touchesGround } from "../movement/footing.js";
import { perceives } from "./perception.js";

/** Feet within which a creature that is not hiding gives its place away by sound. */
export const EARSHOT = 30;

/** Whether `viewer` itself can tell where `subject` is, by any sense. */
export function locates(state: SimulationState, viewer: Combatant, subject: Combatant): boolean {
  if (perceives(state, viewer, subject)) return true;
  const board = boardOf(state.board);
  const distance = board.distance(viewer, subject);
  const { tremorsense } = statsOf(viewer).senses;
  if (tremorsense > 0 && distance <= tremorsense && touchesGround(state, subject)) return true;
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
