import { message, type Message } from "../../message.js";
import { findCombatant } from "../creature/creature.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { ask, type Procedure } from "./run.js";

/** Unlike in a plan, a creature can be taken off a real table at any moment. */
export function findAlive(state: SimulationState, id: string | undefined): Combatant | undefined {
  const creature = findCombatant(state, id);
  return creature?.dead ? undefined : creature;
}

export function read(): Procedure<SimulationState> {
  return ask("read", null);
}

/** The creature as it is now, unless it is dead or gone. */
export function* alive(id: string): Procedure<Combatant | undefined> {
  return findAlive(yield* read(), id);
}

/** Whether a line of the summary asks the GM to do something. */
export function isTaskForGm({ key }: Message): boolean {
  return key.startsWith(message("GmTask").key);
}

export function report(key: string, values: Message["values"]): Procedure {
  return ask("report", message(key, values));
}
