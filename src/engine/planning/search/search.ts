/**
 * The turn explorer. A candidate is a list of actions with all the places where it can have been carried out, so the
 * search branches on what differs in result and never on cells.
 *
 * 1. List the openings: the actions that are the same from everywhere (standing up, Dash, Disengage, Dodge, a spell on
 *    oneself). Taking them first loses nothing.
 * 2. From each opening, the most promising first, expand one depth at a time: move, then aim one action. A move never follows a move.
 * 3. Complete every surviving candidate with its best last move, which gives the plans to beat.
 * 4. Prune by the bound, by the threshold and by the beam, and when the budget of work is spent, finish the turn in hand greedily.
 */
import { entryIn } from "../../maps.js";
import { message, TacticianError } from "../../message.js";
import type { Action } from "../../model/action.js";
import { actionsOf } from "../../rules/economy/basic-actions.js";
import { canAfford } from "../../rules/economy/budget.js";
import { has, statsOf, travelMode } from "../../rules/creature/effective-stats.js";
import type { SimulationState } from "../../model/state.js";
import type { TurnAction, TurnBudget } from "../../model/turn.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import type { PositionScorer } from "../../scoring/position/position.js";
import { emptyProjection } from "../../scoring/outcome/projection.js";
import { onItsFeet } from "../../scoring/estimate/what-if.js";
import { Bounds } from "./bounds.js";
import { Aim, type AimContext, type CompletePlan, type TurnCandidate } from "./candidate.js";
import { CompletePlans } from "./complete-plans.js";
import { firstArrival, flood, Frontier, type Arrival, type LegGait } from "../paths/flood.js";
import { Ground } from "../paths/ground.js";
import { isPointlessShove } from "../aims/landing-aims.js";
import { isHopelessHide, needsPlace } from "../aims/place-aims.js";
import { leadsAmong, listOpenings } from "./openings.js";
import { Pruning, type Rated, type SearchLimits } from "./pruning.js";
import { retrace } from "./retrace.js";
import { shortlistOf, thinOut, withoutSpareSlots } from "./shortlists.js";
import { aimsFor, extend, isOpen, kindOf, proposalsOf } from "./successors.js";
import {
  CELLS_PER_CANDIDATE,
  CROWD,
  MIXED_ROUTINE_BEAM,
  MOST_CELLS,
  SHORT_LEG,
  STEPS_ONCE_SPENT,
  WORK_PER_USE,
} from "./tuning.js";

/** A creature dashes at most twice in a turn. */
const MOST_STRIDES = 3;

/** Feet of movement that the action itself gives. */
function leapOf({ movement, targeting }: Action): number {
  return (movement?.feet ?? 0) + (targeting.type === "teleport" ? targeting.range : 0);
}

export class TurnSearch {
  readonly ground: Ground;
  readonly completePlans: CompletePlans;
  evaluated = 0;
  readonly #appraisal: Appraisal;
  readonly #limits: SearchLimits;
  readonly #root: TurnCandidate;
  readonly #anywhere: readonly Action[];
  readonly #aimed: readonly Action[];
  readonly #longestLeap: number;
  readonly #bounds = new Map<unknown, Map<number, Bounds>>();
  readonly #pruning: Pruning;
  readonly #idleCost: number;
  readonly #allowance: number;
  /** The value of the best plain move. */
  #walking = -Infinity;
  #work = 0;
  #openings: readonly TurnCandidate[] = [];

  constructor(
    appraisal: Appraisal,
    scorer: PositionScorer,
    budget: TurnBudget,
    limits: SearchLimits,
    allowed: (action: Action) => boolean,
  ) {
    const { state, self } = appraisal;
    const upright = onItsFeet(self);
    const mode = travelMode(upright);
    const affordable = actionsOf(self, state.rules).filter(
      (action) =>
        action.cost !== "reaction" &&
        canAfford(self, action) &&
        allowed(action) &&
        !isHopelessHide(appraisal, action) &&
        (limits.insist ?? !isPointlessShove(appraisal, action)),
    );
    const actions = limits.variety < Infinity ? withoutSpareSlots(affordable) : affordable;
    const granted = actions.reduce((feet, action) => feet + leapOf(action), 0);
    this.#appraisal = appraisal;
    this.#limits = limits;
    this.#allowance = limits.work / (1 + state.combatants.length / CROWD);
    this.#idleCost = scorer.idleCost;
    this.ground = new Ground(
      appraisal,
      scorer,
      mode,
      MOST_STRIDES * Math.max(appraisal.strideOf(upright), ...Object.values(upright.profile.speeds)) +
        budget.extraFeet +
        granted,
    );
    this.completePlans = new CompletePlans(this.ground.evaluator, limits.plans);
    this.#anywhere = actions.filter((action) => !needsPlace(action));
    this.#aimed = actions.filter((action) => needsPlace(action) || action.requires?.priorAction);
    this.#longestLeap = Math.max(0, ...this.#aimed.map(leapOf));
    const frontier = new Frontier([firstArrival(this.ground, budget.oddDiagonal)]);
    this.#root = {
      parent: undefined,
      action: undefined,
      aim: undefined,
      frontier,
      budget,
      projection: emptyProjection(appraisal),
      stays: false,
      mainAction: "",
      kind: "",
      stepCount: 0,
      stepsHash: 0,
    };
    this.#pruning = new Pruning(
      limits,
      this.completePlans,
      this.completePlans.best(this.#root, frontier.arrivals).value,
      scorer.ceiling,
    );
  }

  get pruned(): number {
    return this.#pruning.dropped;
  }

  /** They are known once it has `run`. */
  get leads(): TurnCandidate[] {
    return leadsAmong(this.#openings);
  }

  /** Every place where a move after the lead can end, with none thinned out. */
  wholeLegFrom(lead: TurnCandidate, drags = false): Arrival[] {
    return flood(
      this.ground,
      lead.frontier.arrivals,
      { ...this.#gaitOf(lead), ...(drags && this.ground.moveRules.dragging) },
      MOST_CELLS,
    );
  }

  /** Given steps as a complete plan, or why they cannot be taken. */
  retrace(truth: SimulationState, steps: readonly TurnAction[]): ReturnType<typeof retrace> {
    return retrace(this.#contextFor(this.#root), truth, this.#root, steps);
  }

  run(): void {
    const pruning = this.#pruning;
    const setting = { appraisal: this.#appraisal, ground: this.ground };
    const listed = listOpenings(setting, this.#root, this.#anywhere, this.#limits.insist?.actionId);
    this.#openings = listed.openings;
    this.evaluated += listed.evaluated;
    const openings = this.#openings.map((opening) => pruning.rate(opening, this.#contextFor(opening).bounds));
    // The most promising opening gets the work, and sets the plans to beat. Among equals, that is the plain turn,
    // then a Disengage, and a Dash, with its wide search, comes last.
    const width = ({ candidate: { budget } }: Rated): number => 2 * budget.dashes + +budget.disengaged;
    openings.sort((a, b) => b.promise - a.promise || width(a) - width(b));
    // Every other opening is measured against a plain move.
    if (openings[0]!.candidate !== this.#root) this.#complete(this.#root, this.#legFrom(this.#root));
    const isMixed = this.#appraisal.self.profile.multiattack.some(({ slots }) => slots.length > 1);
    const beam = this.#limits.beam + (isMixed ? MIXED_ROUTINE_BEAM : 0);
    const searched: TurnCandidate[] = [];
    for (const opening of openings) {
      const start = opening.candidate;
      const context = this.#contextFor(start);
      // Out of work, the other openings are followed greedily for as long again, or until it has something to do.
      const isLate = this.#isOverdue && this.completePlans.ranked[0]?.candidate.aim;
      if (isLate || searched.some((other) => this.#outdoes(other, start, context))) {
        pruning.dropped++;
        continue;
      }
      let { ceiling } = opening;
      if (this.#limits.threshold > 0 && !this.#limits.accepts) {
        const { idle, prepares } = this.ground.evaluator.aftermathOf(start);
        ceiling = pruning.ceilingOfOpening(
          opening,
          context.bounds,
          this.#walking,
          idle && !prepares ? this.#idleCost : 0,
        );
        searched.push(start);
      }
      const passedOver: Rated[] = [];
      for (let parents = [{ ...opening, ceiling }]; parents.length > 0;) {
        const children: Rated[] = [];
        for (const { candidate, ceiling } of this.#limits.bound ? parents : this.#withoutLeaves(parents, context)) {
          if (candidate !== this.#root && !pruning.keeps(candidate.kind, ceiling, candidate.budget.dashes > 0))
            continue;
          const leg = this.#legFrom(candidate, this.#isSpent && candidate !== parents[0]!.candidate);
          this.#complete(candidate, leg);
          children.push(...this.#childrenOf(candidate, leg, this.#openTo(candidate, context), context));
        }
        parents = pruning.select(children, this.#isSpent ? 1 : beam - (opening === openings[0] ? 0 : 1));
        if (beam < Infinity) passedOver.push(...children.filter((child) => !parents.includes(child)));
      }
      for (const rated of passedOver)
        if (!this.#isOverdue && pruning.mayYetWin(rated, this.ground.evaluator.fuss))
          this.#complete(rated.candidate, this.#legFrom(rated.candidate));
    }
    this.#finishRoutines();
  }

  /** Whether one opening gains more than another, and leaves the creature the same and with as much to do. */
  #outdoes(one: TurnCandidate, other: TurnCandidate, context: AimContext): boolean {
    const { bounds } = context;
    return (
      one.projection.value > other.projection.value &&
      one.projection.stance === other.projection.stance &&
      one.budget.disengaged === other.budget.disengaged &&
      this.#contextFor(one).bounds === bounds &&
      bounds.remaining(one.budget) >= bounds.remaining(other.budget) &&
      this.#openTo(other, context).every((action) => isOpen(context, one, action))
    );
  }

  get #isOverdue(): boolean {
    return this.#work > 2 * this.#allowance;
  }

  get #isSpent(): boolean {
    return this.#work > this.#allowance;
  }

  /** Whatever the bounds have said, a plan gets each further attack that is of use where its last move begins or ends. */
  #finishRoutines(): void {
    const finished = new Set<CompletePlan>();
    const isDue = (plan: CompletePlan): boolean => plan.candidate.budget.routineLength > 0 && !finished.has(plan);
    for (let plan; (plan = this.completePlans.ranked.find(isDue)); finished.add(plan)) {
      const { candidate, arrival } = plan;
      const context = this.#contextFor(candidate);
      let start = arrival;
      while (start.previous) start = start.previous;
      const attacks = this.#aimed.filter((action) => action.attack && isOpen(context, candidate, action));
      const children = this.#childrenOf(candidate, [start, arrival], attacks, context, true);
      for (const { candidate: child } of children.sort((a, b) => b.promise - a.promise))
        if (this.completePlans.ranked.includes(plan)) this.#complete(child, this.#legFrom(child, this.#isSpent));
    }
  }

  #contextFor({ projection: { self }, budget }: TurnCandidate): AimContext {
    const appraisal = this.#appraisal;
    const feet = Math.max(...this.ground.limitsOf(self, budget)) + this.#longestLeap;
    const byFeet = entryIn(this.#bounds, statsOf(self), () => new Map());
    const bounds = entryIn(byFeet, feet, () => new Bounds(appraisal, self, this.#aimed, feet, this.#limits));
    return {
      appraisal,
      ground: this.ground,
      bounds,
      variety: this.#limits.variety,
      spend: (work) => this.#spend(work),
    };
  }

  /**
   * Completes the candidates that have nothing left to do, and gives the others. Without a bound, their last legs are
   * most of the search's cells. So those that share a leg take turns with it, and then it is let go.
   */
  #withoutLeaves(parents: readonly Rated[], context: AimContext): Rated[] {
    const leaves = new Map<Frontier, TurnCandidate[]>();
    const others: Rated[] = [];
    for (const rated of parents) {
      const { candidate } = rated;
      if (!candidate.aim || this.#openTo(candidate, context).length > 0) others.push(rated);
      else entryIn(leaves, candidate.frontier, () => []).push(candidate);
    }
    const work = this.#work;
    for (const [{ arrivals }, alike] of leaves) {
      const frontier = new Frontier(arrivals);
      for (const leaf of alike) this.#complete(leaf, this.#legFrom({ ...leaf, frontier }));
      this.#work = work;
    }
    return others;
  }

  #gaitOf({ budget, projection: { self }, stays }: TurnCandidate): LegGait {
    const { self: before } = this.#appraisal;
    const own = this.ground.limitsOf(self, budget);
    const earlier = self === before || has(before, "prone") ? own : this.ground.limitsOf(before, budget);
    // An effect that the plan puts on the creature may slow it, but is not counted on to speed it up.
    const limits = own.map((feet, index) => (stays ? 0 : Math.min(feet, earlier[index]!)));
    const { disengaged, mustApproach } = budget;
    return { limits, limit: Math.max(...limits), disengaged, crawling: has(self, "prone"), mustApproach };
  }

  #legFrom(candidate: TurnCandidate, isShort = false): readonly Arrival[] {
    const { frontier } = candidate;
    const gait = this.#gaitOf(candidate);
    return frontier.onward(gait, () => {
      const ends = flood(this.ground, frontier.arrivals, gait, isShort ? SHORT_LEG : MOST_CELLS);
      const kept = ends.length > this.#limits.cells ? thinOut(ends, this.#appraisal, gait.limit) : ends;
      this.#spend(Math.max(kept.length, ends.length / 2));
      return kept;
    });
  }

  #complete(candidate: TurnCandidate, leg: readonly Arrival[]): void {
    const { accepts } = this.#limits;
    if (accepts && !accepts(candidate)) return;
    const completePlan = this.completePlans.best(candidate, leg);
    if (candidate === this.#root) this.#walking = completePlan.value;
    if (!accepts && !candidate.parent?.aim && !candidate.aim) this.#pruning.open(candidate, leg);
    // A Dash or a Dodge that gains nothing over a plain move is no alternative to show.
    if (accepts || candidate.aim || candidate === this.#root || completePlan.value > this.#walking)
      this.completePlans.keep(completePlan);
  }

  #spend(work: number): void {
    const { capacity } = this.#limits;
    this.#work += work;
    if (this.evaluated > capacity || this.#work > CELLS_PER_CANDIDATE * capacity)
      throw new TacticianError(message("Refusal.tooManyPlans", { limit: capacity }));
  }

  #openTo(candidate: TurnCandidate, context: AimContext): Action[] {
    return this.#aimed.filter((action) => (needsPlace(action) || candidate.aim) && isOpen(context, candidate, action));
  }

  #childrenOf(
    candidate: TurnCandidate,
    leg: readonly Arrival[],
    actions: readonly Action[],
    context: AimContext,
    triesAll = false,
  ): Rated[] {
    const { accepts, breadth } = this.#limits;
    const { bounds } = context;
    const pruning = this.#pruning;
    const tried = new Map<string, number>();
    const children: Rated[] = [];
    for (const proposal of proposalsOf(context, candidate, actions)) {
      const { action, target, most } = proposal;
      const shortlist = shortlistOf(candidate, proposal);
      const count = tried.get(shortlist) ?? 0;
      const leaps = action.targeting.type === "teleport" || action.movement !== undefined;
      const isEnough =
        this.#isSpent &&
        !triesAll &&
        (!accepts || this.completePlans.ranked.length > 0) &&
        children.length >= STEPS_ONCE_SPENT;
      if (
        isEnough ||
        (target && !triesAll && count >= breadth) ||
        (most <= 0 && !leaps && !action.maneuvers && !accepts)
      ) {
        pruning.dropped++;
        continue;
      }
      const ceiling = pruning.ceilingOfProposal(candidate, bounds, proposal, leaps);
      if (!triesAll && !pruning.keeps(kindOf(candidate, action, target?.id), ceiling, candidate.budget.dashes > 0))
        continue;
      const aims = needsPlace(action) ? aimsFor(context, candidate, leg, proposal) : [undefined];
      const results: TurnCandidate[] = [];
      for (const aim of aims) {
        const child = extend(context, candidate, action, aim);
        if (!child) continue;
        // Odds that are told apart for what might have been, such as a prone target, often come to the same.
        const same = target ? results.findIndex(({ projection }) => projection.value === child.projection.value) : -1;
        if (same < 0) results.push(child);
        else {
          const { frontier, aim: first } = results[same]!;
          const both = new Aim([...frontier.arrivals, ...aim!.frontier.arrivals], [target!], first!.variant);
          results[same] = extend(context, candidate, action, both)!;
        }
      }
      for (const child of results) children.push(pruning.rate(child, bounds));
      const found = results.length;
      if (found > 0) tried.set(shortlist, count + 1);
      this.evaluated += found;
      this.#spend(WORK_PER_USE * found);
    }
    return children;
  }
}
