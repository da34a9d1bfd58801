import type { Action } from "../rules/action.js";
import { actionByKey } from "../rules/basic-actions.js";
import { canAfford, feetLeft, paymentFor, spendAction } from "../rules/budget.js";
import { moved } from "../rules/creature.js";
import { isReady } from "../rules/legality.js";
import { meets } from "../rules/requirement.js";
import { holdsUpFight } from "../scoring/banishment.js";
import { applyUse } from "../scoring/outcome.js";
import type { Projection } from "../scoring/projection.js";
import { areaAims } from "./area-aims.js";
import type { Aim, AimContext, Offer, TurnCandidate } from "./candidate.js";
import { aimsAt, aimsAtSeveral, chargeOf, runUpOf } from "./creature-aims.js";
import type { Label } from "./flood.js";
import { selfAims, teleportAims } from "./place-aims.js";

/** Whether the candidate can take the action next, from somewhere and at someone. */
export function isOpen(
  { appraisal, ground }: Pick<AimContext, "appraisal" | "ground">,
  { projection, budget }: TurnCandidate,
  action: Action,
): boolean {
  const { state, enemies } = appraisal;
  const { self } = projection;
  if (!canAfford(self, action) || !paymentFor(state, self, action, budget) || !isReady(state, self, action))
    return false;
  if (action.concentration && projection.concentrating) return false;
  // A maneuver that cannot change anything only doubles the search.
  const [maneuver, ...others] = action.maneuvers ?? [];
  if (others.length > 0 || action.impacts.length > 0) return true;
  if (maneuver === "release") return holdsUpFight(appraisal);
  if (maneuver === "hide")
    return !budget.done.some(({ key }) => actionByKey(self, state.rules, key)?.maneuvers?.includes("hide"));
  if (maneuver === "dodge") return enemies.length > 0 && projection.stance.effects.every(({ id }) => id !== "dodging");
  const canMove = feetLeft(self, ground.mode, { ...budget, dashes: budget.dashes + 1 }, state.rules) > 0;
  return maneuver === "disengage"
    ? canMove && !budget.disengaged && ground.footing.guards.length > 0
    : maneuver !== "dash" || canMove;
}

/** What the candidate might do next, the most promising first. An action on one creature is offered once for each. */
export function offersOf(
  { appraisal, bounds }: AimContext,
  { projection, budget }: TurnCandidate,
  actions: readonly Action[],
): Offer[] {
  const offers: Offer[] = [];
  for (const action of actions) {
    const { targeting } = action;
    const { prospects, fixed, most } = bounds.of(action);
    const rest = bounds.remaining(spendAction(appraisal.state, projection.self, action, [], budget));
    if (targeting.type !== "creatures" || targeting.count > 1) offers.push({ action, target: undefined, most, rest });
    else for (const { target, most } of prospects) offers.push({ action, target, most: fixed + most, rest });
  }
  return offers.sort((a, b) => b.most + b.rest - a.most - a.rest);
}

export function aimsFor(
  context: AimContext,
  candidate: TurnCandidate,
  leg: readonly Label[],
  { action, target }: Offer,
): Aim[] {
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

/** A plan's kind is settled by its first step that costs an action or aims at someone. */
export function kindOf(parent: TurnCandidate, action: Action, targetId: string | undefined): string {
  const settles = action.cost !== "movement" && action.cost !== "free" && action.cost !== "bonus";
  return parent.kind || (settles ? `${action.attack?.weapon ? action.attack.kind : action.id}>${targetId ?? ""}` : "");
}

/** The same step after the same results has the same result, whatever movement came before it. */
const outcomesByProjection = () => new Map<Projection, Map<string, Projection>>();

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

  const footholds = aim?.footholds ?? parent.footholds;
  const label = footholds.labels[0]!;
  const from = label.place.position;
  const budget =
    aim && chargeOf(self, action) !== undefined ? { ...parent.budget, runUp: runUpOf(parent, label) } : parent.budget;
  const [target] = targets;
  if (
    target &&
    action.requires?.target &&
    !meets(action.requires.target, { state, self: moved(self, from), target, action, budget })
  )
    return undefined;
  const needsHit = payment.slot?.afterHit === true || action.requires?.priorAction?.outcome === "hit";
  const happens = needsHit ? projection.lastHit : 1;
  const step = `${action.key}>${ids.join("+")}@${aim?.variant ?? ""}`;
  const outcomes = appraisal.notes(outcomesByProjection);
  const known = outcomes.get(projection) ?? new Map<string, Projection>();
  const key = needsHit ? `${step}?` : step;
  const after =
    known.get(key) ??
    applyUse(appraisal, projection, {
      action,
      from,
      targets,
      budget,
      happens,
      placement: aim?.placementFrom?.(label.place),
    });
  outcomes.set(projection, known.set(key, after));
  return {
    parent,
    action,
    aim,
    footholds,
    // What follows a kill is left to the replan that comes after one.
    budget: spendAction(state, self, action, ids, parent.budget, { killed: false }),
    projection: after,
    stays: parent.stays || aim?.stays === true,
    kind: kindOf(parent, action, action.targeting.type === "area" ? undefined : ids[0]),
    steps: [...parent.steps, step].sort(),
  };
}
