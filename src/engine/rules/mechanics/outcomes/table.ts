import { distributionOf } from "../../../dice/odds.js";
import { message } from "../../../message.js";
import { formula, kind, list, record, type Shape, signed } from "../../../model/shapes.js";
import { applyNested } from "../../procedure/impact.js";
import { ask } from "../../procedure/run.js";
import type { OutcomeMechanic } from "../outcome.js";
import { lazy } from "../../../model/lazy.js";

/** Dice are rolled, and the first row that holds their total happens. */
const schema = kind("table", {
  formula,
  rows: list(record({ from: signed, to: signed, impact: lazy("impact") })),
});

function rowFor({ rows }: Shape<typeof schema>, total: number): (typeof rows)[number] | undefined {
  return rows.find(({ from, to }) => from <= total && total <= to);
}

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(outcome, landing) {
    const { id, name } = landing.context;
    const total = yield* ask("rollDice", { id, formula: outcome.formula, label: message("Play.rollFor", { name }) });
    const row = rowFor(outcome, total);
    if (row) yield* applyNested(row.impact, landing);
  },
  forks(outcome) {
    const { min, chances } = distributionOf(outcome.formula);
    return outcome.rows.map((row) => ({
      impact: row.impact,
      chance: chances.reduce((sum, chance, index) => sum + (rowFor(outcome, min + index) === row ? chance : 0), 0),
    }));
  },
};
