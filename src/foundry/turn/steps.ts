/** Comparing, naming and cutting up the steps of a plan. */
import { type Message, message } from "../../engine/message.js";
import { actionByKey } from "../../engine/rules/economy/basic-actions.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import { nameOfAction } from "../../engine/rules/creature/names.js";
import { isForeseeable } from "../../engine/rules/procedure/step.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { TurnAction } from "../../engine/model/turn.js";
import type { PlanView } from "../worker/planner.js";

/** A step without what the planner has worked out about it. */
export function bareStep(step: TurnAction): TurnAction {
  if (step.type === "move")
    return { type: "move", path: step.path, mode: step.mode, ...(step.drags && { drags: true }) };
  if (step.type !== "action") return step;
  const { type, key, id, cost, targets, placement, destination } = step;
  return { type, key, id, cost, targets, placement, destination };
}

/** The same deeds, whatever their odds. */
export function areSameSteps(a: readonly TurnAction[], b: readonly TurnAction[]): boolean {
  return JSON.stringify(a.map(bareStep)) === JSON.stringify(b.map(bareStep));
}

export function nameOfStep(state: SimulationState, id: string, step: TurnAction): string | Message {
  const action = step.type === "action" && actionByKey(combatantOf(state, id), state.rules, step.key);
  return action ? nameOfAction(action) : message(step.type === "door" ? "Door.step" : "Table.played.move");
}

/** The plan's movement before its first roll or spell, with the Dash, Disengage, standing up or doors on the way. */
export function movementOf({ state, id, chosen: { steps } }: PlanView): readonly TurnAction[] {
  const creature = combatantOf(state, id);
  const firstRoll = steps.findIndex((step) => {
    const action = step.type === "action" && actionByKey(creature, state.rules, step.key);
    return action && !isForeseeable(action);
  });
  const before = firstRoll < 0 ? steps : steps.slice(0, firstRoll);
  return before.slice(0, before.findLastIndex(({ type }) => type === "move") + 1);
}
