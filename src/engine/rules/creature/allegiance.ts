/** A controlled creature keeps its own side on the table, and the rules see it on its master's. */
import { entryIn } from "../../maps.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { findCombatant, uniform, withCombatants } from "./creature.js";
import { statsOf } from "./effective-stats.js";
import { boardOf } from "../../board/board.js";

const turned = new WeakMap<SimulationState, SimulationState>();

export function isControlled(creature: Combatant): boolean {
  return creature.effects.length > 0 && statsOf(creature).control !== undefined;
}

export function isBeyondControl(state: SimulationState, creature: Combatant): boolean {
  const { control } = statsOf(creature);
  const master = findCombatant(state, control?.origin.sourceId);
  return !!master && (master.dead || boardOf(state.board).distance(master, creature) > (control?.within ?? Infinity));
}

function inService(state: SimulationState, creature: Combatant): Combatant {
  if (!isControlled(creature)) return creature;
  if (isBeyondControl(state, creature)) return creature;
  const master = findCombatant(state, statsOf(creature).control?.origin.sourceId);
  // With no known master, or one that is not its own master, it fights for nobody.
  const side = master && !isControlled(master) ? master.side : "neutral";
  return side === creature.side ? creature : uniform({ ...creature, side, orders: undefined });
}

/** The fight with each controlled creature on the side of its master. Applying it again changes nothing. */
export function withAllegiances(state: SimulationState): SimulationState {
  if (!state.combatants.some(isControlled)) return state;
  return entryIn(turned, state, () => {
    const combatants = state.combatants.map((creature) => inService(state, creature));
    const isSame = combatants.every((creature, index) => creature === state.combatants[index]);
    return isSame ? state : withCombatants(state, combatants);
  });
}
