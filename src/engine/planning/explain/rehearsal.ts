import type { Action } from "../../model/action.js";
import { actionByKey } from "../../rules/economy/basic-actions.js";
import { paymentFor, spendAction } from "../../rules/economy/budget.js";
import { cutByMode, walkPath } from "../../rules/movement/walk-path.js";
import { budgetAfterDoor } from "../../rules/movement/doors.js";
import { has } from "../../rules/creature/effective-stats.js";
import { targetsInArea } from "../../rules/targeting/targeting.js";
import type { ActionStep, DoorStep, MoveStep, TargetOdds, TurnAction, TurnBudget } from "../../model/turn.js";
import type { MovementMode } from "../../model/vocabulary.js";
import { combatantOf, moved } from "../../rules/creature/creature.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { applyUse } from "../../scoring/outcome/apply-use.js";
import { emptyProjection } from "../../scoring/outcome/projection.js";
import type { CompletePlan, TurnCandidate } from "../search/candidate.js";
import { pathOf } from "../paths/flood.js";

type PlannedStep =
  | DoorStep
  // A move without a mode is a whole leg, which is still to be cut up by mode.
  | (Pick<MoveStep, "type" | "path" | "drags"> & Partial<Pick<MoveStep, "mode">>)
  | (Pick<ActionStep, "type" | "targets" | "placement" | "destination"> & { readonly action: Action });

/** Follows a plan back from its last arrival: each aimed action lies between two legs. */
function plannedStepsOf({ candidate: last, arrival: end }: Pick<CompletePlan, "candidate" | "arrival">): PlannedStep[] {
  const plannedSteps: PlannedStep[] = [];
  let arrival = end;
  const takeLeg = () => {
    const path = pathOf(arrival);
    if (path.length > 0) plannedSteps.push({ type: "move", path, mode: undefined });
    arrival = arrival.origin ?? arrival;
  };
  takeLeg();
  for (let candidate: TurnCandidate | undefined = last; candidate?.action; candidate = candidate.parent) {
    const { action, aim } = candidate;
    plannedSteps.push({
      type: "action",
      action,
      targets: aim?.targets.map(({ id }) => id) ?? [],
      ...(aim?.placementFrom && { placement: aim.placementFrom(arrival) }),
      ...(aim && action.targeting.type === "teleport" && { destination: arrival.place.position }),
    });
    if (!aim) continue;
    arrival = arrival.leapFrom ?? arrival;
    takeLeg();
  }
  return plannedSteps.reverse();
}

/** Goes through the steps against the rules, and notes the odds. `undefined` if they cannot be taken in this order. */
function rehearse(
  appraisal: Appraisal,
  plannedSteps: readonly PlannedStep[],
  start: TurnBudget,
  mode: MovementMode,
): TurnAction[] | undefined {
  const { state } = appraisal;
  let [projection, budget, position] = [emptyProjection(appraisal), start, appraisal.self.position];
  const provoked: string[] = [];
  const steps: TurnAction[] = [];
  const waiting = plannedSteps.toReversed();
  for (let planned; (planned = waiting.pop());) {
    const self = moved(projection.self, position);
    if (planned.type === "door") {
      steps.push(planned);
      budget = budgetAfterDoor(budget);
      continue;
    }
    if (planned.type === "move") {
      const step = { ...planned, mode: planned.mode ?? (has(self, "prone") ? "walk" : mode) };
      const walked = walkPath(state, self, step, budget);
      if ("refusal" in walked) return undefined;
      // One that must approach is judged where each step ends.
      if (!planned.mode && !budget.mustApproach && walked.cells.some((cell) => cell.mode !== step.mode)) {
        waiting.push(...cutByMode(step, walked).reverse());
        continue;
      }
      const provokes = walked.provocations.map(({ by }) => by).filter((by) => !provoked.includes(by));
      provoked.push(...provokes);
      steps.push({ ...step, feet: walked.feet, provokes });
      [budget, position] = [walked.budget, planned.path.at(-1)!];
      continue;
    }
    const { action, placement, destination } = planned;
    const caught = placement
      ? targetsInArea(state, self, action, placement)
      : planned.targets.map((id) => combatantOf(state, id));
    const targets = caught.map(({ id }) => id);
    const payment = paymentFor(state, self, action, budget, targets);
    if (!payment) return undefined;
    const odds: TargetOdds[] = [];
    projection = applyUse(appraisal, projection, { action, from: position, targets: caught, budget, placement }, odds);
    const cost = payment.paid === "routine" ? "action" : action.cost;
    steps.push({
      type: "action",
      key: action.key,
      id: action.id,
      cost,
      targets,
      odds,
      ...(placement && { placement }),
      ...(destination && { destination }),
    });
    [budget, position] = [spendAction(state, self, action, targets, budget), destination ?? position];
  }
  return steps;
}

/** Steps that are known to be legal, in their own order, with the true odds. */
export function withFreshOdds(
  truth: Appraisal,
  steps: readonly TurnAction[],
  budget: TurnBudget,
  mode: MovementMode,
): TurnAction[] {
  const plannedSteps = steps.flatMap((step): PlannedStep[] => {
    if (step.type !== "action") return step.type === "pass" ? [] : [step];
    return [{ ...step, action: actionByKey(truth.self, truth.state.rules, step.key)! }];
  });
  return rehearse(truth, plannedSteps, budget, mode) ?? [];
}

function provocationsIn(steps: readonly TurnAction[]): number {
  return steps.reduce((count, step) => count + (step.type === "move" ? (step.provokes?.length ?? 0) : 0), 0);
}

/**
 * The steps of a plan, with the true odds. A bonus Dash or Disengage is searched first but taken as late as it can be,
 * since a roll before it may make it needless.
 */
export function stepsOf(
  truth: Appraisal,
  completePlan: Pick<CompletePlan, "candidate" | "arrival">,
  budget: TurnBudget,
  mode: MovementMode,
): TurnAction[] {
  const plannedSteps = plannedStepsOf(completePlan);
  const steps = rehearse(truth, plannedSteps, budget, mode) ?? [];
  const early = plannedSteps.findIndex(
    (planned) =>
      planned.type === "action" &&
      planned.action.cost === "bonus" &&
      planned.action.impacts.length === 0 &&
      planned.action.maneuvers?.every((each) => each === "dash" || each === "disengage"),
  );
  for (let place = plannedSteps.length - 2; early >= 0 && place > early; place--) {
    if (plannedSteps[place + 1]!.type !== "move" || plannedSteps[place]!.type === "move") continue;
    const later = rehearse(
      truth,
      plannedSteps.toSpliced(early, 1).toSpliced(place, 0, plannedSteps[early]!),
      budget,
      mode,
    );
    if (later && provocationsIn(later) <= provocationsIn(steps)) return later;
  }
  return steps;
}
