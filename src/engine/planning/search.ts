/**
 * The turn explorer. A candidate is a list of actions with all the places where it can have been carried out, so the
 * search branches on what differs in result and never on cells.
 *
 * 1. List the openings: the actions that are the same from everywhere (standing up, Dash, Disengage, Dodge, a spell on
 *    oneself). Taking them first loses nothing.
 * 2. From each opening, expand layer by layer: move, then aim one action. A move never follows a move.
 * 3. Complete every surviving candidate with its best last move, which gives the plans to beat.
 * 4. Prune by the bound, by the threshold and by the beam, and when the budget of work is spent, finish the turn in hand greedily.
 */
import type { Action } from "../rules/action.js";
import { actionsOf } from "../rules/basic-actions.js";
import { canAfford, feetLeft, spendAction } from "../rules/budget.js";
import { has, standingOf, travelMode } from "../rules/standing.js";
import type { TurnBudget } from "../rules/turn.js";
import type { Appraisal } from "../scoring/appraisal.js";
import type { PositionScorer } from "../scoring/position.js";
import { emptyProjection } from "../scoring/projection.js";
import { onItsFeet } from "../scoring/suppose.js";
import { Bounds } from "./bounds.js";
import type { AimContext, TurnCandidate } from "./candidate.js";
import { Endings } from "./endings.js";
import { firstLabel, flood, Footholds, type Label } from "./flood.js";
import { Ground } from "./ground.js";
import { needsPlace } from "./place-aims.js";
import { thinOut, withoutMiddleSlots } from "./shortlists.js";
import { aimsFor, extend, isOpen, kindOf } from "./successors.js";

export interface SearchLimits {
  /** Drops what cannot beat the plans found so far. It never changes the result. */
  readonly bound: boolean;
  /** Drops what is projected below this share of the best projection. */
  readonly threshold: number;
  /** Candidates followed up for each state of the budget, in each layer. */
  readonly beam: number;
  /** Ways followed up to place one area or share out one volley. */
  readonly variety: number;
  /** A leg that reaches more cells than this is thinned out, away from other creatures. */
  readonly cells: number;
  /** Cells reached and uses scored, in all. */
  readonly work: number;
  /** Plans of different kinds to keep. */
  readonly plans: number;
  readonly accepts?: (candidate: TurnCandidate) => boolean;
}

/** Share of the bound on the rest of a turn that it usually brings. It only orders candidates. */
const USUAL_SHARE = 0.65;
/** The danger that an action removes is taken to be at most this share of its own value. */
const RELIEF = 0.6;
/** Work for scoring one use, in cells reached. */
const WORK_PER_USE = 40;
/** A leg gives up on cells beyond this many, which only the fastest flyers reach. */
const MOST_CELLS = 30_000;
/** A creature dashes at most twice in a turn. */
const MOST_STRIDES = 3;

interface Rated {
  readonly candidate: TurnCandidate;
  /** No completion is worth more. */
  readonly ceiling: number;
  readonly promise: number;
}

export class TurnSearch {
  readonly ground: Ground;
  readonly endings: Endings;
  evaluated = 0;
  pruned = 0;
  readonly #appraisal: Appraisal;
  readonly #limits: SearchLimits;
  readonly #root: TurnCandidate;
  readonly #anywhere: readonly Action[];
  readonly #aimed: readonly Action[];
  readonly #bounds = new Map<unknown, Map<number, Bounds>>();
  /** The value of doing nothing, from which the threshold is measured, and the most that a place can be worth. */
  readonly #passing: number;
  readonly #anyPlace: number;
  /** The most that a place is worth after the opening in hand. */
  #bestPlace: number;
  #bestPromise = -Infinity;
  /** The value of the best plain move. */
  #walking = -Infinity;
  #work = 0;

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
      (action) => action.cost !== "reaction" && canAfford(self, action) && allowed(action),
    );
    const actions = limits.variety < Infinity ? withoutMiddleSlots(affordable) : affordable;
    const granted = actions.reduce(
      (feet, { movement, targeting }) =>
        feet + (movement?.feet ?? 0) + (targeting.type === "teleport" ? targeting.range : 0),
      0,
    );
    this.#appraisal = appraisal;
    this.#limits = limits;
    this.ground = new Ground(
      appraisal,
      scorer,
      mode,
      MOST_STRIDES * appraisal.strideOf(upright) + budget.extraFeet + granted,
    );
    this.endings = new Endings(this.ground, scorer, limits.plans);
    this.#anywhere = actions.filter((action) => !needsPlace(action));
    this.#aimed = actions.filter((action) => needsPlace(action) || action.requires?.priorAction);
    const footholds = new Footholds([firstLabel(this.ground, budget.oddDiagonal)]);
    this.#root = { footholds, budget, projection: emptyProjection(appraisal), stays: false, kind: "", steps: [] };
    this.#passing = this.endings.best(this.#root, footholds.labels).value;
    this.#bestPlace = this.#anyPlace = scorer.ceiling;
  }

  run(): void {
    const openings = this.#openingsFrom(this.#root, 0).map((opening) => this.#rate(opening, this.#contextFor(opening)));
    // The plain turn goes first, as it is usually the one to beat.
    const [plain, ...others] = openings;
    for (const opening of [plain!, ...others.sort((a, b) => b.promise - a.promise)]) {
      // Out of work, it still tries a Dash or a Dodge if it has found nothing to do.
      if (this.#work > this.#limits.work && this.endings.ranked[0]?.candidate.aim) {
        this.pruned++;
        continue;
      }
      const context = this.#contextFor(opening.candidate);
      for (let layer = [opening]; layer.length > 0;) {
        const children: Rated[] = [];
        for (const rated of layer) {
          if (rated !== plain && !this.#survives(rated)) this.pruned++;
          else children.push(...this.#visit(rated.candidate, context));
        }
        layer = this.#select(
          children,
          this.#work > this.#limits.work ? 1 : this.#limits.beam - (opening === plain ? 0 : 1),
        );
      }
    }
  }

  /** Each set of actions once: they are added in the order of the list, unless one needs another before it. */
  #openingsFrom(candidate: TurnCandidate, first: number): TurnCandidate[] {
    const context = { appraisal: this.#appraisal, ground: this.ground };
    const later = this.#anywhere.flatMap((action, index) => {
      const inOrder = index >= first || action.requires !== undefined || candidate.action?.cost === "movement";
      const next = inOrder && isOpen(context, candidate, action) ? extend(context, candidate, action) : undefined;
      if (!next) return [];
      this.evaluated++;
      // Only what opens up movement or further actions can be worth a loss.
      const enables =
        action.maneuvers ??
        action.movement ??
        standingOf(next.projection.self) !== standingOf(candidate.projection.self);
      return enables || next.projection.value > candidate.projection.value ? this.#openingsFrom(next, index) : [];
    });
    return [candidate, ...later];
  }

  #contextFor({ projection: { self }, budget }: TurnCandidate): AimContext {
    const appraisal = this.#appraisal;
    const leaps = this.#aimed.reduce(
      (feet, { movement, targeting }) =>
        Math.max(feet, (movement?.feet ?? 0) + (targeting.type === "teleport" ? targeting.range : 0)),
      0,
    );
    const feet = feetLeft(self, has(self, "prone") ? "walk" : this.ground.mode, budget, appraisal.state.rules) + leaps;
    const byFeet = this.#bounds.get(standingOf(self)) ?? new Map<number, Bounds>();
    const bounds = byFeet.get(feet) ?? new Bounds(appraisal, self, this.#aimed, feet, this.#limits.threshold === 0);
    this.#bounds.set(standingOf(self), byFeet.set(feet, bounds));
    return {
      appraisal,
      ground: this.ground,
      bounds,
      variety: this.#limits.variety,
      spend: (work) => void (this.#work += work),
    };
  }

  #legFrom({ footholds, budget, projection: { self }, stays }: TurnCandidate): readonly Label[] {
    const { state, self: before } = this.#appraisal;
    const crawling = has(self, "prone");
    const mode = crawling ? "walk" : this.ground.mode;
    // An effect that the plan puts on the creature may slow it, but is not counted on to speed it up.
    const feet = Math.min(
      feetLeft(self, mode, budget, state.rules),
      has(before, "prone") ? Infinity : feetLeft(before, mode, budget, state.rules),
    );
    const limit = stays || mode !== this.ground.mode ? 0 : feet;
    const gait = { limit, disengaged: budget.disengaged, crawling, mustApproach: budget.mustApproach };
    return footholds.onward(gait, () => {
      const ends = flood(this.ground, footholds.labels, gait, MOST_CELLS);
      const kept = ends.length > this.#limits.cells ? thinOut(ends, this.#appraisal, limit) : ends;
      this.#work += kept.length;
      return kept;
    });
  }

  #visit(candidate: TurnCandidate, context: AimContext): Rated[] {
    const { accepts } = this.#limits;
    const { state } = this.#appraisal;
    const leg = this.#legFrom(candidate);
    if (!accepts || accepts(candidate)) {
      const ending = this.endings.best(candidate, leg);
      if (candidate === this.#root) this.#walking = ending.value;
      // Actions only narrow down where it can end, apart from the danger that they remove.
      if (!accepts && !candidate.parent?.aim && !candidate.aim && this.#limits.threshold > 0)
        this.#bestPlace = ending.value - candidate.projection.value;
      // A Dash or a Dodge that gains nothing over a plain move is no alternative to show.
      if (accepts || candidate.aim || candidate === this.#root || ending.value > this.#walking)
        this.endings.keep(ending);
    }

    const children: Rated[] = [];
    const open = this.#aimed.filter(
      (action) => (needsPlace(action) || candidate.aim) && isOpen(context, candidate, action),
    );
    const reached = this.#ceilingOf(candidate, context.bounds);
    for (const action of open.sort((a, b) => context.bounds.of(b).most - context.bounds.of(a).most)) {
      const rest = context.bounds.remaining(
        spendAction(state, candidate.projection.self, action, [], candidate.budget),
      );
      const worthwhile = (most: number, targetId?: string): boolean => {
        const kind = kindOf(candidate, action, targetId);
        const idle =
          most <= 0 && action.targeting.type !== "teleport" && !action.movement && !action.maneuvers && !accepts;
        const leaps = action.targeting.type === "teleport" || action.movement ? this.#anyPlace - this.#bestPlace : 0;
        const ceiling = reached + leaps + this.#withRelief(most + rest);
        const keep = !idle && this.#survives({ candidate: { kind, budget: candidate.budget }, ceiling });
        if (!keep) this.pruned++;
        return keep;
      };
      for (const aim of needsPlace(action) ? aimsFor(context, candidate, () => leg, action, worthwhile) : [undefined]) {
        const child = extend(context, candidate, action, aim);
        if (!child) continue;
        this.evaluated++;
        this.#work += WORK_PER_USE;
        children.push(this.#rate(child, context));
      }
    }
    return children;
  }

  /** A gain, with the danger that it may remove by dropping or disabling an enemy. */
  #withRelief(gain: number): number {
    return gain + Math.min(this.#anyPlace - this.#bestPlace, RELIEF * Math.max(0, gain));
  }

  /** The most that the candidate's own steps, and the best of all places, can turn out to be worth. */
  #ceilingOf({ projection }: TurnCandidate, { finishing }: Bounds): number {
    let ceiling = this.#withRelief(projection.value) + this.#bestPlace;
    for (const { verdict } of projection.fates.values()) ceiling += finishing * verdict.slack;
    return ceiling;
  }

  #rate(candidate: TurnCandidate, { bounds }: AimContext): Rated {
    const rest = bounds.remaining(candidate.budget);
    const standing = this.endings.best(candidate, candidate.footholds.sample).value;
    if (candidate.aim && !this.#limits.accepts) this.#bestPromise = Math.max(this.#bestPromise, standing);
    // It can still walk away from the danger of the place where it acted, so that counts only by half.
    const promise = (standing + candidate.projection.value) / 2 + USUAL_SHARE * rest;
    const spent = this.#withRelief(candidate.projection.value) + this.#bestPlace;
    const ceiling = rest > 0 ? this.#ceilingOf(candidate, bounds) + this.#withRelief(rest) : spent;
    // A kill can remove more danger than was allowed for, and a plan must never be pruned against itself.
    return { candidate, ceiling: Math.max(ceiling, standing + this.#withRelief(rest)), promise };
  }

  #survives({
    candidate: { kind, budget },
    ceiling,
  }: {
    candidate: Pick<TurnCandidate, "kind" | "budget">;
    ceiling: number;
  }): boolean {
    const { bound, threshold, plans } = this.#limits;
    if (!bound) return true;
    const { ranked } = this.endings;
    if (ceiling < this.endings.bar(kind)) return false;
    // A place among the alternatives spares a candidate the threshold, unless it needs the wide search of a Dash.
    if (plans > 1 && budget.dashes === 0) return true;
    const best = Math.max(this.#bestPromise, ranked[0]?.value ?? -Infinity);
    if (plans === 1 && ceiling < best) return false;
    return ceiling - this.#passing >= threshold * Math.max(0, best - this.#passing) || ranked.length === 0;
  }

  /** Merges equal candidates, then keeps the most promising for each state of the budget, and of each leading kind. */
  #select(children: Rated[], beam: number): Rated[] {
    const { plans, accepts } = this.#limits;
    const seen = new Set<string>();
    const counts = new Map<string, number>();
    const kinds = new Set<string>();
    const gainBefore = ({ candidate }: Rated) => candidate.parent?.projection.value ?? 0;
    return children
      .sort((a, b) => (Math.abs(b.promise - a.promise) > 1e-9 ? b.promise - a.promise : gainBefore(b) - gainBefore(a)))
      .filter(({ candidate }) => {
        const { budget, steps, footholds, kind, projection } = candidate;
        const identity = `${steps.join()}|${footholds.fingerprint}|${Math.round(projection.value * 1e4)}`;
        if (seen.has(identity)) return false;
        seen.add(identity);
        const stratum = `${budget.actions}|${budget.bonus}|${budget.routineLength}|${accepts?.(candidate)}`;
        const count = counts.get(stratum) ?? 0;
        const leads = plans > 1 && kind !== "" && !kinds.has(kind) && kinds.size < plans + 1;
        kinds.add(kind);
        counts.set(stratum, count + 1);
        if (count < beam || leads) return true;
        this.pruned++;
        return false;
      });
  }
}
