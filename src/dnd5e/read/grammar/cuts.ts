/** Cuts a sentence into the units that the grammar knows, and puts their steps in the order in which they apply. */
import type { Chart } from "./chart.js";
import type { Unit } from "./meanings.js";
import type { Step } from "./parsed-ability.js";
import { aimsAt, joined } from "./phrases/creatures.js";
import { about, all } from "./steps.js";
import type { Sentence } from "./tokens.js";

export interface Piece extends Unit {
  readonly from: number;
  readonly to: number;
}

export type Cut = readonly Piece[] | undefined;

/** The cheapest cut of the words from `start`, for each word at which one can end. It has no unit of a `barred` step. */
export function cutsFrom(chart: Chart, start: number, barred: readonly Step[] = []): Cut[] {
  const best: { cost: number; pieces: readonly Piece[] }[] = [];
  best[start] = { cost: 0, pieces: [] };
  for (let from = start; from < chart.tokens.length; from++) {
    const before = best[from];
    for (const { end, cost = 0, value } of before ? chart.matches("unit", from) : []) {
      const total = (before?.cost ?? 0) + cost + 1;
      if (end > from && !barred.includes(value.step) && total < (best[end]?.cost ?? Infinity))
        best[end] = { cost: total, pieces: [...(before?.pieces ?? []), { ...value, from, to: end }] };
    }
  }
  return Array.from(best, (cut) => cut?.pieces);
}

/** Whom the words up to `to` are aimed at, as far as can be told with the unknown ones among them left out. */
function roughAim(chart: Chart, to: number): Step {
  const longest = (rule: "creatures" | "qualifier"): ReturnType<typeof joined>[] =>
    Array.from(
      { length: to },
      (_, at) => chart.matches(rule, at).findLast(({ end, value }) => end <= to && !value.event)?.value ?? [],
    ).flat();
  const [creatures] = longest("creatures");
  const isEach = chart.tokens.slice(0, to).some(({ word }) => word === "each");
  const within = longest("qualifier").find(({ aim }) => aim?.within !== undefined);
  return all(aimsAt(joined({ aim: { single: !isEach } }, within, creatures)), about("target"));
}

/** The longest end of the sentence, after `from`, that is a clause, or a save or damage without its subject. */
export function lastClauses(chart: Chart, from: number): Cut {
  const { length } = chart.tokens;
  for (let at = from + 1; at < length; at++) {
    const clauses = chart.tokens[at]?.pause ? cutsFrom(chart, at)[length] : undefined;
    if (clauses?.[0]?.role === "opens") return clauses;
    for (const { end, value } of /^(?:must|take)$/.test(chart.tokens[at]?.word ?? "")
      ? chart.matches("predicate", at)
      : []) {
      const rest = cutsFrom(chart, end)[length];
      if (rest) return [{ subject: roughAim(chart, at), step: value, role: "opens", from: at, to: end }, ...rest];
    }
  }
  return undefined;
}

/** It may speak of another creature than the clause around it does. */
function aside(step: Step): Step {
  return (draft) => {
    const { subject } = draft;
    return step(draft) !== false && (draft.subject = subject);
  };
}

/** A proviso reaches back to the start of its clause, but not over the damage or the save before its own predicate.
 * The step of a unit that makes no sense is added to `failed`.
 */
export function stepsOf(pieces: readonly Piece[], tokens: Sentence, isTrait: boolean, failed: Step[] = []): Step[] {
  const blaming =
    (step: Step, unit: Step): Step =>
    (draft) =>
      step(draft) !== false || (failed.push(unit) && false);
  const steps: Step[] = [];
  let [anchor, afterBlow] = [0, false];
  for (const { subject, step, role, from, to } of pieces) {
    if (subject) steps.push(blaming(subject, step));
    if (role === "opens" || (!role && afterBlow && !isTrait)) anchor = steps.length;
    if (role === "proviso") steps.splice(anchor++, 0, blaming(aside(step), step));
    else steps.push(blaming(step, step));
    if (role !== "tail") afterBlow = tokens.slice(from, to).some(({ word }) => /damage|^save$/.test(word));
  }
  return steps;
}
