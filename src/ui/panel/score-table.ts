import type { TurnPath } from "../../engine/planning/plan.js";
import { TERMS } from "../../engine/scoring/terms.js";
import { say, signed } from "../wording.js";

/** Smaller terms would be shown as 0. */
const SMALLEST_SHOWN = 0.05;

export interface ScoreTable {
  readonly rows: readonly {
    readonly name: string;
    readonly hint: string;
    /** `bar` is a percentage of the largest term in the table. */
    readonly cells: readonly { readonly value: string; readonly loss: boolean; readonly bar: number }[];
  }[];
  readonly totals: readonly string[];
}

/** The terms of each plan side by side, leaving out those that count for none of them. */
export function scoreTable(paths: readonly TurnPath[]): ScoreTable {
  const shown = TERMS.filter((term) => paths.some(({ terms }) => Math.abs(terms[term]) >= SMALLEST_SHOWN));
  const largest = Math.max(...paths.flatMap(({ terms }) => shown.map((term) => Math.abs(terms[term]))));
  return {
    rows: shown.map((term) => ({
      name: say(`Term.${term}`),
      hint: say(`TermHint.${term}`),
      cells: paths.map(({ terms }) => ({
        value: signed(terms[term]),
        loss: terms[term] < 0,
        bar: Math.round((100 * Math.abs(terms[term])) / largest),
      })),
    })),
    totals: paths.map(({ totalValue }) => signed(totalValue)),
  };
}
