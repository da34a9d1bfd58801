import { boardOf } from "../../board/board.js";
import { areAllies, isPresent } from "./creature.js";
import { canAct } from "./effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** "Within 5 feet". */
export const ADJACENT = 5;

export function hasAllyBeside(state: SimulationState, self: Combatant, target: Combatant): boolean {
  const board = boardOf(state.board);
  return state.combatants.some(
    (ally) =>
      areAllies(ally, self) &&
      ally.id !== self.id &&
      ally.id !== target.id &&
      board.distance(ally, target) <= ADJACENT &&
      isPresent(ally) &&
      canAct(ally),
  );
}

export function isGrappledBy(creature: Combatant, grapplerId: string): boolean {
  return creature.effects.some((effect) => effect.sourceId === grapplerId && effect.conditions?.includes("grappled"));
}
