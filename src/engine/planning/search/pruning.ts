/** Which candidates the turn explorer follows up: by the bound, by the threshold and by the beam. */
import type { Projection } from "../../scoring/outcome/projection.js";
import { LAST_MOVE_MARGIN } from "../../scoring/weights.js";
import type { Insistence } from "../plan.js";
import type { Bounds } from "./bounds.js";
import type { Proposal, TurnCandidate } from "./candidate.js";
import type { CompletePlans } from "./complete-plans.js";
import { sampleOf, type Arrival } from "../paths/flood.js";
import { LATER_TRUST, RELIEF, RUNNER_UP_TRUST, SAMPLE_SIZE, USUAL_SHARE } from "./tuning.js";

export interface SearchLimits {
  /** Drops what cannot beat the plans found so far. It never changes the result. */
  readonly bound: boolean;
  /** Drops what is projected below this share of the best projection. */
  readonly threshold: number;
  /** Candidates followed up for each state of the budget, at each depth. */
  readonly beam: number;
  /** Ways followed up to place one area or share out one volley. */
  readonly variety: number;
  /** Actions of one cost and range that are tried: on each target for a first step, and on all that the plan has not touched for a later one. */
  readonly breadth: number;
  /** A leg that reaches more cells than this is thinned out, away from other creatures. */
  readonly cells: number;
  /** Cells reached and uses scored, in all. */
  readonly work: number;
  /** Candidates beyond which the search is refused, before it runs out of memory. Only one without pruning gets so far. */
  readonly capacity: number;
  /** Plans of different kinds to keep. */
  readonly plans: number;
  /** What "why not?" asks about. Nothing that could lead to it is left out. */
  readonly insist?: Insistence;
  /** Only these candidates become plans. */
  readonly accepts?: (candidate: TurnCandidate) => boolean;
}

export interface Rated {
  readonly candidate: TurnCandidate;
  /** No completion is worth more. */
  readonly ceiling: number;
  readonly promise: number;
  /** No further step can add anything. */
  readonly isLast: boolean;
}

/** What the blows so far could yet gain from later ones that finish their targets. */
function slackOf({ outcomes }: Projection): number {
  let slack = 0;
  for (const { score } of outcomes.values()) slack += score.slack;
  return slack;
}

/** Whether one of its steps is a Disengage and nothing more. */
function disengages({ action, parent }: TurnCandidate): boolean {
  return !!action && ((action.maneuvers?.join() === "disengage" && !action.impacts[0]) || disengages(parent!));
}

export class Pruning {
  /** Candidates that have not been followed up. */
  dropped = 0;
  readonly #limits: SearchLimits;
  readonly #completePlans: CompletePlans;
  /** The value of doing nothing, from which the threshold is measured, and the most that a place can be worth. */
  readonly #passing: number;
  readonly #anyPlace: number;
  /** The most that a place is worth after the opening in hand. */
  #bestPlace: number;
  #bestPromise = -Infinity;
  /** The best value that each kind of plan has shown before its last move, and that of the last kind still wanted. */
  readonly #expected = new Map<string, number>();
  #lastPlace = -Infinity;

  constructor(limits: SearchLimits, completePlans: CompletePlans, passing: number, anyPlace: number) {
    this.#limits = limits;
    this.#completePlans = completePlans;
    this.#passing = passing;
    this.#bestPlace = this.#anyPlace = anyPlace;
  }

  /** Takes note of an opening's best place. Actions only narrow down where it can end, apart from the danger that they remove. */
  open(opening: TurnCandidate, leg: readonly Arrival[]): void {
    if (this.#limits.threshold > 0) this.#bestPlace = this.#completePlans.bestPlace(opening, leg);
  }

  /** The most that the candidate can be worth if its further steps add `gain`. One that `leaps` may end anywhere. */
  #ceilingOf({ projection }: TurnCandidate, { finishing }: Bounds, gain: number, leaps = false): number {
    const place = leaps ? this.#anyPlace : this.#bestPlace;
    // Only an enemy that is out of action is less of a danger.
    let out = 0;
    for (const { score } of projection.outcomes.values()) out += score.outChance;
    return (
      this.#withRelief(projection.value, gain > 0 ? 1 : out) +
      this.#withRelief(gain) +
      place +
      (gain > 0 ? finishing * slackOf(projection) : 0)
    );
  }

  /** The same for a step not yet taken. With a threshold, bounds that are hardly ever reached together are discounted. */
  ceilingOfProposal(candidate: TurnCandidate, bounds: Bounds, { most, rest }: Proposal, leaps: boolean): number {
    if (this.#limits.threshold === 0) return this.#ceilingOf(candidate, bounds, most + rest, leaps);
    const gain = most + LATER_TRUST * rest;
    const ceiling = this.#ceilingOf(candidate, bounds, gain, leaps);
    const runnerUp = gain > 0 && ceiling < this.#bestSoFar();
    return runnerUp ? this.#ceilingOf(candidate, bounds, RUNNER_UP_TRUST * gain, leaps) : ceiling;
  }

  rate(candidate: TurnCandidate, bounds: Bounds): Rated {
    const rest = bounds.remaining(candidate.budget);
    const ifItStays = this.#completePlans.best(
      candidate,
      sampleOf(candidate.frontier.arrivals, SAMPLE_SIZE),
      true,
    ).value;
    if (candidate.aim && !this.#limits.accepts) this.#expect(candidate.kind, ifItStays);
    const finish = rest > 0 ? bounds.finishing * slackOf(candidate.projection) : 0;
    // It can still walk away from the danger of the place where it acted, so that counts only by half.
    const promise = (ifItStays + candidate.projection.value) / 2 + USUAL_SHARE * rest + finish;
    // A kill can remove more danger than was allowed for, and a plan must never be pruned against itself.
    const ceiling = Math.max(this.#ceilingOf(candidate, bounds, rest), ifItStays + this.#withRelief(rest));
    return { candidate, ceiling, promise, isLast: rest <= 0 };
  }

  /**
   * The same for an opening, by what the earlier ones have shown. A Disengage only spares tolls. One that leaves nothing
   * to do pays `idleCost`, and as an alternative it is not trusted to improve much on the best plain move, `walking`.
   */
  ceilingOfOpening({ candidate, ceiling }: Rated, bounds: Bounds, walking: number, idleCost: number): number {
    const { budget, projection } = candidate;
    if (disengages(candidate)) ceiling = Math.min(ceiling, this.#completePlans.untolled);
    if (bounds.remaining(budget) > 0) return ceiling;
    ceiling = Math.min(ceiling, projection.value + this.#anyPlace - idleCost);
    const plain = Math.min(ceiling, projection.value + walking);
    return ceiling < this.#bestSoFar() ? (1 - RUNNER_UP_TRUST) * plain + RUNNER_UP_TRUST * ceiling : ceiling;
  }

  /** Whether a plan of this kind is followed up. One that `dashes` needs a wide search, so no place among the alternatives spares it. */
  keeps(kind: string, ceiling: number, dashes: boolean): boolean {
    const { bound, plans } = this.#limits;
    const least = plans > 1 && !dashes ? -Infinity : this.#leastBesideBest();
    const expected = Math.max(this.#lastPlace, this.#expected.get(kind) ?? -Infinity);
    const keeps = !bound || ceiling >= Math.max(this.#completePlans.bar(kind), least, expected);
    if (!keeps) this.dropped++;
    return keeps;
  }

  /**
   * Whether a last step that the beam has dropped may still beat the best plan, from the best place or from that plan's.
   * One that needs no move before it saves the `fuss` of one.
   */
  mayYetWin({ candidate: { projection, frontier }, isLast }: Rated, fuss: number): boolean {
    const [best] = this.#completePlans.ranked;
    if (!isLast || !best) return false;
    const gain = projection.value - LAST_MOVE_MARGIN;
    const saved = frontier.arrivals.some(({ previous }) => !previous) ? fuss : 0;
    return gain + saved > best.candidate.projection.value || gain + this.#bestPlace > best.value;
  }

  /** Notes what a plan of this kind is worth as it stands, so that first steps are pruned before any plan is complete. */
  #expect(kind: string, value: number): void {
    this.#bestPromise = Math.max(this.#bestPromise, value);
    if (this.#limits.threshold === 0 || kind === "" || value <= (this.#expected.get(kind) ?? -Infinity)) return;
    this.#expected.set(kind, value);
    this.#lastPlace = [...this.#expected.values()].sort((a, b) => b - a)[this.#limits.plans - 1] ?? -Infinity;
  }

  #bestSoFar(): number {
    return Math.max(this.#bestPromise, this.#completePlans.ranked[0]?.value ?? -Infinity);
  }

  /** What a candidate must be able to reach: the best value so far, or where alternatives are wanted, a share of it. */
  #leastBesideBest(): number {
    const { threshold, plans } = this.#limits;
    const best = this.#bestSoFar();
    const share =
      this.#completePlans.ranked.length > 0 ? this.#passing + threshold * Math.max(0, best - this.#passing) : -Infinity;
    return plans === 1 ? Math.max(best, share) : share;
  }

  /** A gain, with the danger that it may remove by dropping or disabling an enemy with this chance. */
  #withRelief(gain: number, chance = 1): number {
    return gain + Math.min((this.#anyPlace - this.#bestPlace) * Math.min(1, chance), RELIEF * Math.max(0, gain));
  }

  /** Merges equal candidates, then keeps the most promising for each state of the budget, and of each leading kind and main action. */
  select(children: Rated[], beam: number): Rated[] {
    const { plans, accepts, insist } = this.#limits;
    const seen = new Set<number>();
    const counts = new Map<string, number>();
    const [kinds, actions] = [new Set<string>(), new Set<string>()];
    const isAmongFirst = (known: Set<string>, name: string) => !known.has(name) && known.size <= plans;
    const gainBefore = ({ candidate }: Rated) => candidate.parent?.projection.value ?? 0;
    return children
      .sort((a, b) => (Math.abs(b.promise - a.promise) > 1e-9 ? b.promise - a.promise : gainBefore(b) - gainBefore(a)))
      .filter(({ candidate }) => {
        const { budget, stepsHash, frontier, mainAction, kind, projection } = candidate;
        const identity = stepsHash * 2 ** 16 + frontier.fingerprint + Math.round(projection.value * 1e4) * 7919;
        if (seen.has(identity)) return false;
        seen.add(identity);
        // Any step may be the one that allows what is asked about.
        const way =
          accepts?.(candidate) || (insist && [candidate.action!.id, projection.outcomes.has(insist.targetId!)]);
        const stratum = `${budget.actions}|${budget.bonus}|${budget.routineLength}|${String(way)}`;
        const count = counts.get(stratum) ?? 0;
        const leads = plans > 1 && kind !== "" && (isAmongFirst(kinds, kind) || isAmongFirst(actions, mainAction));
        kinds.add(kind);
        actions.add(mainAction);
        counts.set(stratum, count + 1);
        if (count < beam || leads) return true;
        this.dropped++;
        return false;
      });
  }
}
