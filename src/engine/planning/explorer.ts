import { checkCombatantCount, checkTokenCount } from "../board/limits.js";
import type { GridPosition } from "../board/types.js";
import { message, type Message } from "../message.js";
import type { Action } from "../model/action.js";
import { freshBudget } from "../rules/economy/budget.js";
import { isUp, moved, uniform, withCombatants } from "../rules/creature/creature.js";
import { compulsionOn, takesTurn } from "../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { TurnAction, TurnBudget } from "../model/turn.js";
import { Appraisal } from "../scoring/appraisal.js";
import { beliefsOf } from "../scoring/beliefs.js";
import { PositionScorer } from "../scoring/position/position.js";
import { brokenMorale } from "../scoring/morale.js";
import { demandsOf } from "../scoring/orders.js";
import { temperamentOf, weightsFor } from "../scoring/temperaments.js";
import { LAST_MOVE_MARGIN } from "../scoring/weights.js";
import { addTerms, noTerms, totalOf } from "../scoring/terms.js";
import type { CompletePlan, TurnCandidate } from "./search/candidate.js";
import { type ExploreOptions, targetsOf, type TurnExplorationResult, type TurnPath } from "./plan.js";
import type { SearchLimits } from "./search/pruning.js";
import { causeOf, causeOfBreaking } from "./explain/cause.js";
import { motiveOf } from "./explain/motive.js";
import { afterTurningPoint, isTurningPoint, turningPoints } from "./paths/turning-points.js";
import { describePlan } from "./explain/reason.js";
import { stepsOf, withFreshOdds } from "./explain/rehearsal.js";
import { TurnSearch } from "./search/search.js";
import { DEFAULT_THRESHOLD, MOST_CANDIDATES, PRUNED } from "./search/tuning.js";
import { withAllegiances } from "../rules/creature/allegiance.js";
import { dutyOf } from "../rules/procedure/compulsion.js";
import { isLeftTo } from "../rules/targeting/compelled-steps.js";
import { compelledWeights, goalOf } from "../scoring/position/compelled-goal.js";
import { lashingOut } from "./lashing-out.js";
import { mayAssist } from "../scoring/estimate/assistance.js";
import { isFallback, isSpareAction, spareActionsAt } from "./spare-action.js";

const DEFAULT_ALTERNATIVES = 2;
/** With no threshold, only the bound prunes, and the result is that of the exhaustive search. */
const UNPRUNED = { beam: Infinity, variety: Infinity, breadth: Infinity, cells: Infinity, work: Infinity } as const;
/** Two doors, or a door and a jump, are as many as one turn has room for. */
const MOST_TURNING_POINTS = 2;
const PASS: readonly TurnAction[] = [{ type: "pass" }];

const IMPOSSIBLE = message("Plan.impossible");

/** Two rankings as one. A plan of the second must be plainly better to come before one of the first. */
function merged(first: readonly TurnPath[], second: readonly TurnPath[]): TurnPath[] {
  if (!first[0] || !second[0]) return [...first, ...second];
  return second[0].totalValue > first[0].totalValue + LAST_MOVE_MARGIN
    ? [second[0], ...merged(first, second.slice(1))]
    : [first[0], ...merged(first.slice(1), second)];
}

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
    capacity: MOST_CANDIDATES,
    ...(exhaustive || threshold === 0 ? UNPRUNED : PRUNED),
    bound: !exhaustive,
    threshold: exhaustive ? 0 : threshold,
    plans: 1 + alternatives,
    ...(insist && { insist, accepts, plans: 1, breadth: Infinity, cells: Infinity }),
  };
}

function flightOnly({ maneuvers, movement, targeting }: Action): boolean {
  return maneuvers !== undefined || (movement !== undefined && !movement.approach) || targeting.type === "teleport";
}

/** The best whole turn for a creature, and its runners-up. The same state always gives the same result. */
export function exploreTurn(given: SimulationState, id: string, options: ExploreOptions = {}): TurnExplorationResult {
  checkTokenCount(given.combatants.length);
  checkCombatantCount(given.combatants.filter(isUp).length);
  // "Why not?" asks what the rules allow, whatever the creature's orders and morale.
  const combatants = given.combatants.map((each) => uniform(options.insist ? { ...each, orders: undefined } : each));
  const truth = withAllegiances(withCombatants(given, combatants));
  const run = (more?: ExploreOptions) => explore(truth, id, { ...options, ...more }, 0, options.budget?.actions === 0);
  if (!options.insist?.targetId) return run();
  // It makes a wholehearted attack on an enemy that it would not have picked. Its reluctance shows in the score alone.
  const result = run({ weights: { ...options.weights, nearness: 0, spreading: 0 } });
  const { kept } = result.bestPath.steps === PASS ? result : run({ keep: result.bestPath.steps });
  return kept && "steps" in kept ? { ...result, bestPath: kept } : result;
}

/** `depth` counts the turning points before this part of the plan, and `hasActed` is as it was before them. */
function explore(
  truth: SimulationState,
  id: string,
  options: ExploreOptions,
  depth: number,
  hasActed: boolean,
): TurnExplorationResult {
  const beliefs = beliefsOf(truth, id, options.insist?.targetId);
  const { state, self } = beliefs;
  const { budget = freshBudget() } = options;
  const acts = takesTurn(self, state.rules);
  const compulsion = budget.kind === "turn" ? compulsionOn(self, state.rules) : undefined;
  const duty = budget.kind === "turn" ? dutyOf(truth, self) : undefined;
  const morale = acts && !duty && !options.insist && budget.kind === "turn" ? brokenMorale(truth, self) : undefined;
  const outline = {
    temperament: temperamentOf(self),
    ...(morale && { morale }),
    alternatives: [],
    candidatesEvaluated: 0,
    candidatesPruned: 0,
  };
  if (!acts && !compulsion) return { ...outline, bestPath: standStill(self, duty ?? message("Plan.cannotAct")) };
  const breaking = morale && causeOfBreaking({ truth, self }, morale);
  if (morale === "yields") return { ...outline, bestPath: standStill(self, breaking!) };

  const weights = weightsFor(
    self,
    state.options.lethality,
    compulsion ? compelledWeights(compulsion) : options.weights,
  );
  const appraisal = new Appraisal(state, self, weights, truth);
  if (duty && compulsion?.to === "lashOut") {
    const blow = lashingOut(truth, self, budget);
    const steps = blow ? withFreshOdds(new Appraisal(truth, self, weights), [blow], budget, "walk") : PASS;
    const bestPath = { ...standStill(self, duty), steps };
    return { ...outline, bestPath, ...(options.keep && { kept: bestPath }) };
  }
  const scorer = new PositionScorer(appraisal, {
    rumours: beliefs.rumours,
    goal: (compulsion ?? morale) && goalOf(appraisal, compulsion),
    hasActed,
  });
  const limits = limitsFor(compulsion ? { ...options, alternatives: 0 } : options);
  const isOfUse = (action: Action): boolean => options.insist?.actionId === action.id || mayAssist(appraisal, action);
  const runs = morale ?? self.orders?.fleeTo;
  const allowed = (action: Action): boolean => isLeftTo(self, action) && (runs ? flightOnly(action) : isOfUse(action));
  let search!: TurnSearch;
  for (const accepts of limits.accepts
    ? [limits.accepts]
    : demandsOf(appraisal, budget, !!runs || scorer.isCalledAway)) {
    search = new TurnSearch(appraisal, scorer, budget, { accepts, ...limits }, allowed);
    search.run();
    if (search.completePlans.ranked.length > 0) break;
  }

  // The score is the creature's own belief, but the odds shown are those that will be rolled.
  const facts = beliefs.accurate ? appraisal : new Appraisal(truth, self, appraisal.weights);
  const { mode, evaluator } = search.ground;
  const reasonFor = (steps: readonly TurnAction[], finalCell: GridPosition): Message => {
    if (compulsion && duty) return duty;
    const cause = breaking ?? duty ?? causeOf({ appraisal, beliefs, scorer, budget }, steps, finalCell);
    const plan = describePlan(facts, beliefs, steps);
    const idle = budget.done.length > 0 ? message("Plan.done") : message("Plan.nothingBetter");
    return cause ? message("Plan.because", { cause, plan: plan ?? message("Plan.hold") }) : (plan ?? idle);
  };
  const pathOf = (
    { candidate, arrival }: Pick<CompletePlan, "candidate" | "arrival">,
    steps: readonly TurnAction[],
  ): TurnPath => {
    const terms = evaluator.termsOf(candidate, arrival);
    const finalCell = arrival.place.position;
    return {
      steps: steps.length > 0 ? steps : PASS,
      finalCell,
      totalValue: totalOf(terms),
      terms,
      reason: reasonFor(steps, finalCell),
    };
  };
  const counts = { candidatesEvaluated: search.evaluated, candidatesPruned: search.pruned };

  /** A plan and then its best Ready or Search, or the one with this key. Nothing if none is of use. */
  const withSpareAction = (path: TurnPath, left: TurnBudget, key?: string): TurnPath | undefined => {
    const spares = runs || duty || options.insist ? [] : spareActionsAt(appraisal, beliefs, path.finalCell, left);
    const spare = spares.find(({ step }) => step.key === (key ?? step.key));
    if (!spare) return undefined;
    const steps = [...path.steps.filter(({ type }) => type !== "pass"), spare.step];
    const terms = { ...path.terms, damage: path.terms.damage + spare.value };
    return { ...path, steps, terms, totalValue: totalOf(terms), reason: reasonFor(steps, path.finalCell) };
  };
  const endingInSpareAction = (lead: readonly TurnAction[], key?: string): TurnPath | undefined => {
    const retraced = search.retrace(truth, lead);
    if ("refusal" in retraced) return undefined;
    return withSpareAction(pathOf(retraced, withFreshOdds(facts, retraced.steps, budget, mode)), retraced.budget, key);
  };

  /** The plans that go on from steps which end with a turning point: the best ones, or the one that is to be kept. */
  const onward = (lead: readonly TurnAction[], keep?: readonly TurnAction[]): TurnPath[] | { refusal: Message } => {
    const retraced = search.retrace(truth, lead);
    if ("refusal" in retraced) return retraced;
    const { candidate, arrival } = retraced;
    const after = afterTurningPoint(truth, moved(candidate.projection.self, arrival.place.position), lead);
    const rest = explore(after.state, id, { ...options, budget: retraced.budget, keep }, depth + 1, hasActed);
    if (rest.kept && "refusal" in rest.kept) return rest.kept;
    counts.candidatesEvaluated += rest.candidatesEvaluated;
    counts.candidatesPruned += rest.candidatesPruned;
    const first = withFreshOdds(facts, retraced.steps, budget, mode);
    const leadTerms = evaluator.termsOfLead(candidate, arrival, after.damage);
    const paths = rest.kept
      ? [rest.kept]
      : [rest.bestPath, ...rest.alternatives].filter(({ reason }) => reason !== IMPOSSIBLE);
    return (first.length > 0 ? paths : []).map((path) => {
      const steps = [...first, ...path.steps.filter(({ type }) => type !== "pass")];
      const terms = addTerms(addTerms(noTerms(), leadTerms), path.terms);
      return {
        steps,
        finalCell: path.finalCell,
        totalValue: totalOf(terms),
        terms,
        reason: reasonFor(steps, path.finalCell),
      };
    });
  };
  const follow = (steps: readonly TurnAction[]): TurnExplorationResult["kept"] => {
    const end = steps.findIndex(isTurningPoint) + 1;
    const last = steps.at(-1);
    const waits = end === 0 && last?.type === "action" && isSpareAction(last);
    const waiting = waits ? endingInSpareAction(steps.slice(0, -1), last.key) : undefined;
    if (waiting) return waiting;
    const followed = end > 0 ? onward(steps.slice(0, end), steps.slice(end)) : search.retrace(truth, steps);
    if (Array.isArray(followed)) return followed[0];
    return "refusal" in followed ? followed : pathOf(followed, withFreshOdds(facts, followed.steps, budget, mode));
  };

  let paths = search.completePlans.ranked.map((completePlan) =>
    pathOf(completePlan, stepsOf(facts, completePlan, budget, mode)),
  );
  const [first] = paths;
  const isBusy = scorer.attraction.isAimedAt(targetsOf(first?.steps ?? []));
  for (const lead of depth < MOST_TURNING_POINTS && !compulsion
    ? turningPoints({ appraisal, scorer, search, budget }, isBusy)
    : []) {
    const more = onward(lead);
    if (Array.isArray(more)) paths = merged(paths, more).slice(0, limits.plans);
  }
  // Waiting must not outbid a plan that acts, so it is added last.
  if (depth === 0 && first && first === paths[0]) {
    const waiting = withSpareAction(first, search.completePlans.ranked[0]!.candidate.budget);
    const lead = first.steps.filter((step) => !isFallback(step));
    const instead = !waiting && lead.length < first.steps.length ? endingInSpareAction(lead) : undefined;
    if (waiting) paths[0] = waiting;
    else if (instead) paths = [...paths, instead].sort((a, b) => b.totalValue - a.totalValue).slice(0, limits.plans);
  }
  const [bestPath = standStill(self, IMPOSSIBLE), ...alternatives] = paths;
  const kept = options.keep && follow(options.keep);
  const motive = runs || duty ? undefined : motiveOf(appraisal, bestPath, alternatives[0]);
  return { bestPath, motive, ...outline, alternatives, ...counts, ...(kept && { kept }) };
}
