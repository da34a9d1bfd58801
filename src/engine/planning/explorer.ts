import { checkCombatantCount, checkTokenCount } from "../board/limits.js";
import { message, type Message } from "../message.js";
import type { Action } from "../model/action.js";
import { freshBudget } from "../rules/economy/budget.js";
import { isUp, uniform, withCombatants } from "../rules/creature/creature.js";
import { compulsionOn, takesTurn } from "../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { TurnAction, TurnBudget } from "../model/turn.js";
import { Appraisal } from "../scoring/appraisal.js";
import { beliefsOf, type Beliefs } from "../scoring/beliefs.js";
import { PositionScorer } from "../scoring/position/position.js";
import { brokenMorale, temperamentOf, weightsFor } from "../scoring/temperaments.js";
import { noTerms, totalOf } from "../scoring/terms.js";
import type { CompletePlan, TurnCandidate } from "./search/candidate.js";
import type { ExploreOptions, TurnExplorationResult, TurnPath } from "./plan.js";
import type { SearchLimits } from "./search/pruning.js";
import { describePlan } from "./explain/reason.js";
import { stepsOf, withFreshOdds } from "./explain/rehearsal.js";
import { TurnSearch } from "./search/search.js";
import { DEFAULT_THRESHOLD, MOST_CANDIDATES, PRUNED } from "./search/tuning.js";
import { withAllegiances } from "../rules/creature/allegiance.js";
import { dutyOf } from "../rules/procedure/compulsion.js";
import { isLeftTo } from "../rules/targeting/compelled-steps.js";
import { compelledWeights, goalOf } from "../scoring/position/compelled-goal.js";
import { lashingOut } from "./lashing-out.js";

const DEFAULT_ALTERNATIVES = 2;
/** With no threshold, only the bound prunes, and the result is that of the exhaustive search. */
const UNPRUNED = { beam: Infinity, variety: Infinity, breadth: Infinity, cells: Infinity, work: Infinity } as const;
const PASS: readonly TurnAction[] = [{ type: "pass" }];

function standStill({ position }: Combatant, reason: Message): TurnPath {
  return { steps: PASS, finalCell: position, totalValue: 0, terms: noTerms(), reason };
}

function limitsFor({
  threshold = DEFAULT_THRESHOLD,
  exhaustive = false,
  alternatives = DEFAULT_ALTERNATIVES,
  insist,
}: ExploreOptions): SearchLimits {
  const accepts = (candidate: TurnCandidate | undefined): boolean => {
    if (!candidate?.action) return false;
    const uses = !insist?.actionId || candidate.action.id === insist.actionId;
    const aims = !insist?.targetId || candidate.aim?.targets.some(({ id }) => id === insist.targetId) === true;
    return (uses && aims) || accepts(candidate.parent);
  };
  return {
    ...PRUNED,
    ...((exhaustive || threshold === 0) && UNPRUNED),
    capacity: MOST_CANDIDATES,
    bound: !exhaustive,
    threshold: exhaustive ? 0 : threshold,
    plans: 1 + alternatives,
    ...(insist && { accepts, plans: 1, variety: Infinity, breadth: Infinity }),
  };
}

/** Why a plan does nothing to anyone, where that needs saying. */
function causeOfIdleness(
  appraisal: Appraisal,
  beliefs: Beliefs,
  scorer: PositionScorer,
  budget: TurnBudget,
): Message | undefined {
  if (appraisal.enemies.length === 0)
    return beliefs.unseen.length > 0 ? message("Plan.noEnemySeen") : message("Plan.noEnemy");
  if (budget.actions === 0 || budget.kind !== "turn") return undefined;
  if (!scorer.attraction.hasRoute) return message("Plan.noRoute");
  return appraisal.self.profile.actions.length === 0 ? message("Plan.noWeapon") : undefined;
}

function flightOnly({ maneuvers, movement, targeting }: Action): boolean {
  return maneuvers !== undefined || (movement !== undefined && !movement.approach) || targeting.type === "teleport";
}

/** The best whole turn for a creature, and its runners-up. The same state always gives the same result. */
export function exploreTurn(given: SimulationState, id: string, options: ExploreOptions = {}): TurnExplorationResult {
  checkTokenCount(given.combatants.length);
  checkCombatantCount(given.combatants.filter(isUp).length);
  const truth = withAllegiances(withCombatants(given, given.combatants.map(uniform)));
  const beliefs = beliefsOf(truth, id);
  const { state, self } = beliefs;
  const { budget = freshBudget() } = options;
  const acts = takesTurn(self, state.rules);
  const compulsion = budget.kind === "turn" ? compulsionOn(self, state.rules) : undefined;
  const duty = budget.kind === "turn" ? dutyOf(truth, self) : undefined;
  const morale = acts && !duty && budget.kind === "turn" ? brokenMorale(truth, self) : undefined;
  const outline = {
    temperament: temperamentOf(self),
    ...(morale && { morale }),
    alternatives: [],
    candidatesEvaluated: 0,
    candidatesPruned: 0,
  };
  if (!acts && !compulsion) return { ...outline, bestPath: standStill(self, duty ?? message("Plan.cannotAct")) };
  if (morale === "yields") return { ...outline, bestPath: standStill(self, message("Plan.yields")) };

  const weights = weightsFor(
    self,
    state.options.lethality,
    compulsion ? compelledWeights(compulsion) : options.weights,
  );
  const appraisal = new Appraisal(state, self, weights);
  if (duty && compulsion?.to === "lashOut") {
    const blow = lashingOut(truth, self, budget);
    const steps = blow ? withFreshOdds(new Appraisal(truth, self, weights), [blow], budget, "walk") : PASS;
    const bestPath = { ...standStill(self, duty), steps };
    return { ...outline, bestPath, ...(options.keep && { kept: bestPath }) };
  }
  const scorer = new PositionScorer(appraisal, {
    rumours: beliefs.rumours,
    fleeing: morale === "flees" || compulsion !== undefined,
    goal: compulsion && goalOf(appraisal, compulsion),
    hasActed: budget.actions === 0,
  });
  const search = new TurnSearch(
    appraisal,
    scorer,
    budget,
    limitsFor(compulsion ? { ...options, alternatives: 0 } : options),
    morale === "flees" ? flightOnly : (action) => isLeftTo(self, action),
  );
  search.run();

  // The score is the creature's own belief, but the odds shown are those that will be rolled.
  const facts = beliefs.accurate ? appraisal : new Appraisal(truth, self, appraisal.weights);
  const { mode, evaluator } = search.ground;
  const pathOf = (
    completePlan: Pick<CompletePlan, "candidate" | "arrival">,
    steps: readonly TurnAction[],
  ): TurnPath => {
    const terms = evaluator.termsOf(completePlan.candidate, completePlan.arrival);
    const aims = steps.some((step) => step.type === "action" && step.targets.length > 0);
    const motive = morale ? message("Plan.flees") : duty;
    const cause = motive ?? (aims ? undefined : causeOfIdleness(appraisal, beliefs, scorer, budget));
    const plan = describePlan(facts, beliefs, steps);
    const idle = budget.done.length > 0 ? message("Plan.done") : message("Plan.nothingBetter");
    const reason = cause ? message("Plan.because", { cause, plan: plan ?? message("Plan.hold") }) : (plan ?? idle);
    return {
      steps: steps.length > 0 ? steps : PASS,
      finalCell: completePlan.arrival.place.position,
      totalValue: totalOf(terms),
      terms,
      reason: compulsion && duty ? duty : reason,
    };
  };
  const [bestPath = standStill(self, message("Plan.impossible")), ...alternatives] = search.completePlans.ranked.map(
    (completePlan) => pathOf(completePlan, stepsOf(facts, completePlan, budget, mode)),
  );
  const result = {
    ...outline,
    bestPath,
    alternatives,
    candidatesEvaluated: search.evaluated,
    candidatesPruned: search.pruned,
  };
  const kept = options.keep && search.retrace(truth, options.keep);
  if (!kept) return result;
  return { ...result, kept: "refusal" in kept ? kept : pathOf(kept, withFreshOdds(facts, kept.steps, budget, mode)) };
}
