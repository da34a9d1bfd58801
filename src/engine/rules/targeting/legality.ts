import { canAimAt, feetToOrigin, startsAt } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { actionByKey } from "../economy/basic-actions.js";
import { canAfford, paymentFor } from "../economy/budget.js";
import { findCombatant } from "../creature/creature.js";
import { checkDoors } from "../movement/doors.js";
import { isBuried } from "../movement/footing.js";
import { FEET_TOLERANCE, walkPath } from "../movement/walk-path.js";
import { nameOfAction } from "../creature/names.js";
import { canVoice } from "../creature/speech.js";
import { compulsionOn, has, takesTurn } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canHide, canReach, canTeleportTo, isEligible, targetsInArea } from "./targeting.js";
import type { ActionStep, TurnAction, TurnBudget } from "../../model/turn.js";
import { holdOn } from "../mechanics/endings/escape.js";
import { meets } from "../mechanics/requirement.js";
import { dependsOnPlace } from "../mechanics/by-place.js";
import { withAllegiances } from "../creature/allegiance.js";
import { isStepLeftTo } from "./compelled-steps.js";

/** What the action needs of the actor itself. `anywhere` leaves out what it needs of its place, such as dim light. */
export function isReady(state: SimulationState, self: Combatant, action: Action, anywhere = false): boolean {
  if (action.maneuvers?.includes("release") && !self.concentratingOn) return false;
  if (action.maneuvers?.includes("stand") && !has(self, "prone")) return false;
  if (action.maneuvers?.includes("escape") && !holdOn(self)) return false;
  const wanted = action.requires?.self;
  return meets(anywhere && dependsOnPlace(wanted) ? wanted?.filter((each) => !dependsOnPlace(each)) : wanted, {
    state,
    self,
    target: self,
    action,
  });
}

function checkAim(state: SimulationState, self: Combatant, action: Action, step: ActionStep): Message | undefined {
  const { targeting } = action;
  const values = { name: self.name, action: nameOfAction(action) };
  if (targeting.type === "area" && isBuried(state, self)) return message("Refusal.badPlace", values);
  switch (targeting.type) {
    case "self":
      return action.maneuvers?.includes("hide") && !canHide(state, self)
        ? message("Refusal.inPlainSight", values)
        : undefined;
    case "teleport":
      return step.destination && canTeleportTo(state, self, targeting.range, step.destination)
        ? undefined
        : message("Refusal.badPlace", values);
    case "creatures": {
      const { targets } = step;
      const repeated = !targeting.repeats && new Set(targets).size < targets.length;
      if (targets.length === 0 || targets.length > targeting.count || repeated)
        return message("Refusal.targetCount", values);
      for (const id of targets) {
        const target = findCombatant(state, id);
        if (!target) return message("Refusal.unknownCreature", { id });
        if (!isEligible(state, self, action, target))
          return message("Refusal.badTarget", { ...values, target: target.name });
        if (!canReach(state, self, action, target))
          return message("Refusal.outOfReach", { ...values, target: target.name });
      }
      return undefined;
    }
    case "area": {
      const board = boardOf(state.board);
      const { placement } = step;
      const { shape, size, spreads } = targeting.area;
      const fits = placement && (shape === "wall" ? placement.area.size <= size : placement.area.size === size);
      if (!fits || placement.area.shape !== shape || placement.area.spreads !== spreads)
        return message("Refusal.badPlace", values);
      const placed =
        targeting.range === 0 || isAimed(action)
          ? startsAt(board, placement, self)
          : feetToOrigin(board, self, placement) <= targeting.range + FEET_TOLERANCE &&
            canAimAt(board, self, placement);
      if (!placed) return message("Refusal.badPlace", values);
      const caught = targetsInArea(state, self, action, placement);
      const same = caught.length === step.targets.length && caught.every(({ id }) => step.targets.includes(id));
      return same ? undefined : message("Refusal.areaChanged", values);
    }
  }
}

/** Whether an action's area starts at the actor, instead of at a point of its choice. */
export function isAimed({ targeting }: Action): boolean {
  return (
    targeting.type === "area" && (targeting.range === 0 || !["sphere", "cube", "wall"].includes(targeting.area.shape))
  );
}

/** Why a step may not be taken now, or `undefined` if it may. */
export function checkStep(
  table: SimulationState,
  id: string,
  step: TurnAction,
  budget: TurnBudget,
): Message | undefined {
  if (step.type === "pass") return undefined;
  const state = withAllegiances(table);
  const self = findCombatant(state, id);
  if (!self) return message("Refusal.unknownCreature", { id });
  if (!takesTurn(self, state.rules) && !(budget.kind === "turn" && compulsionOn(self, state.rules)))
    return message("Refusal.cannotAct", { name: self.name });
  if (!isStepLeftTo(state, self, step, budget)) return message("Compulsion.refused", { name: self.name });
  if (step.type === "move") {
    const walked = walkPath(state, self, step, budget);
    return "refusal" in walked ? walked.refusal : undefined;
  }
  if (step.type === "door") return checkDoors(state, self, step, budget);
  const action = actionByKey(self, state.rules, step.key);
  if (!action) return message("Refusal.unknownAction", { name: self.name, action: step.id });
  const values = { name: self.name, action: nameOfAction(action) };
  if (!canAfford(self, action) || !isReady(state, self, action) || !canVoice(state, self, action))
    return message("Refusal.unavailable", values);
  if (!paymentFor(state, self, action, budget, step.targets)) return message("Refusal.noTimeLeft", values);
  return checkAim(state, self, action, step);
}
