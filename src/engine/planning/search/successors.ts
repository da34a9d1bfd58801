import type { Action, Maneuver } from "../../model/action.js";
import { entryIn } from "../../maps.js";
import { actionByKey } from "../../rules/economy/basic-actions.js";
import { canAfford, feetLeft, paymentFor, budgetAfter, spendAction } from "../../rules/economy/budget.js";
import { moved } from "../../rules/creature/creature.js";
import { isReady } from "../../rules/targeting/legality.js";
import type { DoneAction } from "../../model/turn.js";
import { holdsUpFight } from "../../scoring/estimate/banishment.js";
import { applyUse } from "../../scoring/outcome/apply-use.js";
import type { Projection } from "../../scoring/outcome/projection.js";
import { aboveGround, byCover, narrowed, whereAllowed } from "../aims/aim-conditions.js";
import { byLanding } from "../aims/landing-aims.js";
import { areaAims } from "../aims/area-aims.js";
import type { Aim, AimContext, Proposal, TurnCandidate } from "./candidate.js";
import { aimsAt, aimsAtSeveral, chargeOf, runUpOf } from "../aims/creature-aims.js";
import type { Arrival } from "../paths/flood.js";
import { rangeOf } from "../../scoring/estimate/arsenal.js";
import { CLOSE_QUARTERS, PLACES_TO_SHOOT_FROM } from "./tuning.js";
import { needsPlace, selfAims, teleportAims } from "../aims/place-aims.js";
import { meets } from "../../rules/mechanics/requirement.js";
import { rushes } from "../../rules/mechanics/outcomes/rush.js";

/** What the creature gains nothing by doing twice in a turn. */
const ONCE_IS_ENOUGH: readonly Maneuver[] = ["hide", "dodge"];

/** Whether the candidate can take the action next, from somewhere and at someone. One that `isAsked` about need not be of use. */
export function isOpen(
  { appraisal, ground }: Pick<AimContext, "appraisal" | "ground">,
  { projection, budget, action: last, frontier: { arrivals } }: TurnCandidate,
  action: Action,
  isAsked = false,
): boolean {
  const { state, enemies } = appraisal;
  const { self } = projection;
  if (!canAfford(self, action) || !paymentFor(state, self, action, budget) || !isReady(state, self, action, true))
    return false;
  if (last && rushes(last)) return false;
  if (action.concentration && projection.concentrating) return false;
  // What needs no aim is done where the candidate stands.
  if (!needsPlace(action) && whereAllowed(appraisal, arrivals, action).length < arrivals.length) return false;
  // A maneuver that cannot change anything only doubles the search.
  const maneuver = action.maneuvers?.length === 1 && action.impacts.length === 0 ? action.maneuvers[0] : undefined;
  if (!maneuver || (isAsked && !budget.done.some(({ key }) => key === action.key))) return true;
  const didTheSame = ({ key }: DoneAction) => actionByKey(self, state.rules, key)?.maneuvers?.includes(maneuver);
  if (ONCE_IS_ENOUGH.includes(maneuver)) return enemies.length > 0 && !budget.done.some(didTheSame);
  if (maneuver === "release") return holdsUpFight(appraisal);
  const canMove = ground.limitsOf(self, { ...budget, dashes: budget.dashes + 1 }).some((feet) => feet > 0);
  return maneuver === "disengage"
    ? canMove && !budget.disengaged && ground.moveRules.guards.length > 0
    : maneuver !== "dash" || canMove;
}

/** What the candidate might do next, the most promising first. An action on one creature is proposed once for each. */
export function proposalsOf(
  { appraisal, bounds }: AimContext,
  { projection, budget }: TurnCandidate,
  actions: readonly Action[],
): Proposal[] {
  const proposals: Proposal[] = [];
  for (const action of actions) {
    const { targeting } = action;
    const { prospects, fixed, most } = bounds.of(action);
    const rest = bounds.remaining(spendAction(appraisal.state, projection.self, action, [], budget));
    if (targeting.type !== "creatures" || targeting.count > 1)
      proposals.push({ action, target: undefined, most, rest });
    else for (const { target, most } of prospects) proposals.push({ action, target, most: fixed + most, rest });
  }
  return proposals.sort((a, b) => b.most + b.rest - a.most - a.rest);
}

function aimsFrom(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Arrival[],
  { action, target }: Proposal,
): readonly Aim[] {
  const { targeting } = action;
  if (target) return aimsAt(context, candidate, leg, action, target);
  switch (targeting.type) {
    case "creatures":
      return aimsAtSeveral(context, candidate, leg, action, targeting.count, targeting.repeats === true);
    case "area":
      return areaAims(context, candidate, leg, action, targeting);
    case "teleport":
      return teleportAims(context, leg, targeting.range);
    case "self":
      return selfAims(context, leg, action);
  }
}

/** The places that leave an action the movement that it takes. */
function withFeetToSpare(
  { appraisal }: AimContext,
  { projection, budget }: TurnCandidate,
  leg: readonly Arrival[],
  { takesFeet }: Action,
): readonly Arrival[] {
  if (!takesFeet) return leg;
  const spare = feetLeft(projection.self, "walk", budget, appraisal.state.rules) - takesFeet;
  return leg.filter(({ feet }) => feet <= spare);
}

export function aimsFor(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Arrival[],
  proposal: Proposal,
): readonly Aim[] {
  const { action } = proposal;
  const places = whereAllowed(context.appraisal, aboveGround(context.appraisal, leg), action);
  const starts = withFeetToSpare(context, candidate, places, action);
  // From afar, most places are alike, so a few stand for all unless none of them has a shot.
  const stride = Math.ceil(starts.length / PLACES_TO_SHOOT_FROM);
  const isShot =
    stride > 1 &&
    context.variety < Infinity &&
    !context.bounds.insist &&
    action.targeting.type === "creatures" &&
    rangeOf(action) > CLOSE_QUARTERS;
  let aims = isShot
    ? aimsFrom(
        context,
        candidate,
        narrowed(context.appraisal, starts, stride, (_, n) => n % stride === 0),
        proposal,
      )
    : [];
  if (aims.length === 0) aims = aimsFrom(context, candidate, starts, proposal);
  return byLanding(context, action, byCover(context, action, aims));
}

/** A plan's main action is its first step that costs an action. Weapons that attack the same way count as one. */
function mainActionOf(parent: TurnCandidate, { cost, attack, id }: Action): string {
  const settles = cost !== "movement" && cost !== "free" && cost !== "bonus";
  return parent.mainAction || (settles ? (attack?.weapon ? attack.kind : id) : "");
}

export function kindOf(parent: TurnCandidate, action: Action, targetId = ""): string {
  const mainAction = mainActionOf(parent, action);
  return parent.kind || (mainAction && `${mainAction}>${targetId}`);
}

/** Spreads small numbers over 32 bits, so that sums of different ones hardly ever meet. */
function scrambled(number: number): number {
  const mixed = Math.imul(number + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 2;
}

/** One action on the same targets with the same odds. After the same results it has the same result, whatever movement came before it. */
interface KnownStep {
  readonly hash: number;
  readonly outcomes: Map<Projection, Projection>;
}

const stepsByName = () => new Map<string, KnownStep>();

/** The candidate after one more action, or `undefined` if the budget does not allow those targets. */
export function extend(
  { appraisal }: Pick<AimContext, "appraisal">,
  parent: TurnCandidate,
  action: Action,
  aim?: Aim,
): TurnCandidate | undefined {
  const { state } = appraisal;
  const { projection } = parent;
  const { self } = projection;
  const targets = aim?.targets ?? [];
  const ids = targets.map(({ id }) => id);
  const payment = paymentFor(state, self, action, parent.budget, ids);
  if (!payment) return undefined;

  const frontier = aim?.frontier ?? parent.frontier;
  const arrival = frontier.arrivals[0]!;
  const from = arrival.place.position;
  const budget =
    aim && chargeOf(self, action) !== undefined ? { ...parent.budget, runUp: runUpOf(parent, arrival) } : parent.budget;
  const [target] = targets;
  if (
    target &&
    action.requires?.target &&
    !meets(action.requires.target, { state, self: moved(self, from), target, action, budget })
  )
    return undefined;
  const needsHit = payment.slot?.afterHit === true || action.requires?.priorAction?.outcome === "hit";
  const happens = needsHit ? projection.lastHit : 1;
  const steps = appraisal.notes(stepsByName);
  const name = `${action.key}>${ids.join("+")}@${aim?.variant ?? ""}${needsHit ? "?" : ""}`;
  const step = entryIn(steps, name, () => ({ hash: scrambled(steps.size), outcomes: new Map() }));
  const after =
    step.outcomes.get(projection) ??
    applyUse(appraisal, projection, {
      action,
      from,
      targets,
      budget,
      happens,
      placement: aim?.placementFrom?.(arrival),
    });
  step.outcomes.set(projection, after);
  // What follows a kill is left to the replan that comes after one.
  const done = { key: action.key, targets: ids, paid: payment.paid, killed: false };
  return {
    parent,
    action,
    aim,
    frontier,
    budget: budgetAfter(state, self, action, done, payment, parent.budget),
    projection: after,
    stays: parent.stays || aim?.stays === true,
    mainAction: mainActionOf(parent, action),
    kind: kindOf(parent, action, action.targeting.type === "area" ? undefined : ids[0]),
    stepCount: parent.stepCount + 1,
    stepsHash: parent.stepsHash + step.hash,
  };
}
