import { mean } from "../../dice/distribution.js";
import type { PlanEvaluator } from "../../scoring/evaluate-plan.js";
import type { CompletePlan, TurnCandidate } from "./candidate.js";
import type { Arrival } from "../paths/flood.js";
import { LAST_MOVE_MARGIN, TRIFLE } from "../../scoring/weights.js";

/** The same for plans that do the same things to the same creatures, in whatever order. */
function substanceOf({ candidate }: CompletePlan): string {
  const deeds = new Set<string>();
  for (let step: TurnCandidate | undefined = candidate; step?.action; step = step.parent) {
    const { action, aim } = step;
    if (action.cost !== "bonus" || aim)
      deeds.add(`${action.attack?.weapon ? action.attack.kind : action.id}>${aim?.targets[0]?.id}`);
  }
  return [...deeds].sort().join();
}

/** Completes candidates with their last move, and keeps the best plan of each kind. */
export class CompletePlans {
  /** The best plans of different kinds, best first. */
  ranked: readonly CompletePlan[] = [];
  /** The most that a plan would have been worth without its tolls, of those that lost something by them. Unknown if a plain move did. */
  untolled = -Infinity;
  readonly #evaluator: PlanEvaluator;
  readonly #wanted: number;
  readonly #byKind = new Map<string | number, CompletePlan>();

  constructor(evaluator: PlanEvaluator, wanted: number) {
    this.#evaluator = evaluator;
    this.#wanted = wanted;
  }

  /** What a plan of this kind must be worth to be kept. An empty kind may still become any. */
  bar(kind: string): number {
    const last = this.ranked.length < this.#wanted ? -Infinity : this.ranked.at(-1)!.value;
    return Math.max(last, (kind && this.#byKind.get(kind)?.value) || -Infinity);
  }

  /** The best of the arrivals to end the turn at: those of its last move, or if it `stays`, those that it acted from. */
  best(candidate: TurnCandidate, arrivals: readonly Arrival[], stays = false): CompletePlan {
    const { projection } = candidate;
    const aftermath = this.#evaluator.aftermathOf(candidate);
    const waivers = this.#evaluator.waiversOf(candidate, stays);
    let best = arrivals[0]!;
    let bestValue = -Infinity;
    let bestMerit = -Infinity;
    let untolled = -Infinity;
    for (const arrival of arrivals) {
      const value = this.#evaluator.valueOfMovement(arrival, waivers, aftermath);
      // An action that gains nothing is no excuse for the move before it.
      const shuffles = projection.value > 0 ? arrival.previous !== undefined : arrival.effort > 0;
      const merit = value - TRIFLE.foot * arrival.effort - (shuffles ? LAST_MOVE_MARGIN : 0);
      untolled = Math.max(untolled, value + arrival.toll);
      if (merit > bestMerit) {
        best = arrival;
        bestValue = value;
        bestMerit = merit;
      }
    }
    if (untolled > bestValue + LAST_MOVE_MARGIN)
      this.untolled = Math.max(this.untolled, candidate.aim ? projection.value + untolled : Infinity);
    // A replan can redirect later blows, so the most valuable one should come first.
    let merit = projection.value + bestMerit - TRIFLE.step * candidate.stepCount;
    for (let earlier = candidate.parent; earlier; earlier = earlier.parent)
      merit += TRIFLE.earlyGain * earlier.projection.value;
    for (const { outcome } of projection.outcomes.values()) merit += TRIFLE.overkill * mean(outcome.damage);
    return { candidate, arrival: best, value: projection.value + bestValue, merit };
  }

  /** The most that any of the places is worth once the candidate has acted, and no longer counts as idle. */
  bestPlace(candidate: TurnCandidate, arrivals: readonly Arrival[]): number {
    const aftermath = this.#evaluator.aftermathOf(candidate);
    const acting = { ...aftermath, idle: false };
    let best = -Infinity;
    for (const arrival of arrivals) best = Math.max(best, this.#evaluator.valueOfMovement(arrival, [], acting));
    return best;
  }

  keep(completePlan: CompletePlan): void {
    const { kind, stepsHash } = completePlan.candidate;
    const key = kind || stepsHash;
    if (completePlan.merit <= (this.#byKind.get(key)?.merit ?? -Infinity)) return;
    this.#byKind.set(key, completePlan);
    const best = [...this.#byKind.values()].sort((a, b) => b.merit - a.merit).slice(0, this.#wanted + 2);
    const substances = this.#wanted > 1 ? best.map(substanceOf) : [];
    this.ranked = best
      .filter((_, rank) => rank === 0 || substances.indexOf(substances[rank]!) === rank)
      .slice(0, this.#wanted);
  }
}
