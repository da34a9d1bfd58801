/** Goes over steps that were chosen earlier, on the table as it is now, so that the search's own scorer can value them. */
import { message, type Message } from "../../message.js";
import { actionByKey } from "../../rules/economy/basic-actions.js";
import { spendAction } from "../../rules/economy/budget.js";
import { findCombatant, moved, withCombatant } from "../../rules/creature/creature.js";
import { checkStep } from "../../rules/targeting/legality.js";
import { budgetAfterDoor } from "../../rules/movement/doors.js";
import { walkPath } from "../../rules/movement/walk-path.js";
import { nameOfAction } from "../../rules/creature/names.js";
import type { SimulationState } from "../../model/state.js";
import { targetsInArea } from "../../rules/targeting/targeting.js";
import type { MoveStep, TurnAction, TurnBudget } from "../../model/turn.js";
import { Aim, type AimContext, type TurnCandidate } from "./candidate.js";
import { Arrival } from "../paths/flood.js";
import { tollsMet } from "../paths/ground.js";
import { needsPlace, selfAims } from "../aims/place-aims.js";
import { extend } from "./successors.js";

export interface Retraced {
  readonly candidate: TurnCandidate;
  readonly arrival: Arrival;
  /** What the steps leave of the turn. */
  readonly budget: TurnBudget;
  /** As given, but for whom each area catches now. */
  readonly steps: readonly TurnAction[];
}

function startLeg(origin: Arrival): Arrival {
  const { place, feet, effort, odd, mask, toll } = origin;
  return new Arrival(place, feet, effort, odd, mask, toll, undefined, origin);
}

/** Only the places and the tolls are followed: the rules have measured the way. */
function walk(
  { appraisal, ground }: AimContext,
  start: Arrival,
  { path, drags }: MoveStep,
  disengaged: boolean,
): Arrival {
  return path.reduce((arrival, { x, y, z }) => {
    const to = ground.placeAt(appraisal.board.indexOf(x, y), z);
    const mask = arrival.mask | tollsMet(arrival.place, to, { disengaged, ...(drags && ground.moveRules.dragging) });
    return new Arrival(
      to,
      arrival.feet,
      arrival.effort,
      arrival.odd,
      mask,
      ground.evaluator.tollOf(mask),
      arrival,
      arrival.origin,
    );
  }, start);
}

/** Legality is judged on `truth`, and value on what the creature believes. */
export function retrace(
  context: AimContext,
  truth: SimulationState,
  root: TurnCandidate,
  given: readonly TurnAction[],
): Retraced | { readonly refusal: Message } {
  const { appraisal, ground } = context;
  let [candidate, arrival, budget] = [root, startLeg(root.frontier.arrivals[0]!), root.budget];
  const steps: TurnAction[] = [];
  for (let step of given) {
    const self = moved(candidate.projection.self, arrival.place.position);
    const state = withCombatant(truth, self);
    const action = step.type === "action" ? actionByKey(self, state.rules, step.key) : undefined;
    if (action && step.type === "action" && step.placement) {
      step = { ...step, targets: targetsInArea(state, self, action, step.placement).map(({ id }) => id) };
    }
    const refusal = checkStep(state, self.id, step, budget);
    if (refusal) return { refusal };
    steps.push(step);
    if (step.type === "move") {
      arrival = walk(context, arrival, step, budget.disengaged);
      const walked = walkPath(state, self, step, budget);
      if ("budget" in walked) budget = walked.budget;
    } else if (step.type === "door") budget = budgetAfterDoor(budget);
    else if (action && step.type === "action") {
      const { placement, destination } = step;
      if (destination) {
        const place = ground.placeAt(appraisal.board.indexOf(destination.x, destination.y), destination.z);
        arrival = new Arrival(place, 0, 0, arrival.odd, arrival.mask, arrival.toll, undefined, arrival.origin, arrival);
      }
      const targets =
        action.targeting.type === "self" && needsPlace(action)
          ? (selfAims(context, [arrival], action)[0]?.targets ?? [])
          : step.targets.flatMap((id) => findCombatant(appraisal.state, id) ?? []);
      const aim = needsPlace(action)
        ? new Aim([arrival], targets, `retraced ${steps.length}`, false, placement && (() => placement))
        : undefined;
      const next = extend(context, candidate, action, aim);
      if (!next) return { refusal: message("Refusal.unavailable", { name: self.name, action: nameOfAction(action) }) };
      [candidate, budget] = [next, spendAction(state, self, action, step.targets, budget)];
      if (aim) arrival = startLeg(arrival);
    }
  }
  return { candidate, arrival, budget, steps };
}
