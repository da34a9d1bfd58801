import { add, type Distribution, mapValues } from "../../../dice/distribution.js";
import { distributionOf } from "../../../dice/odds.js";
import { formula, kind } from "../../../model/shapes.js";
import type { Formula } from "../../../model/vocabulary.js";
import { joinFormulas } from "../../odds/d20.js";
import type { ModifierMechanic } from "../modifier.js";

/** Taken off the first damage roll of each of the bearer's hits. */
const schema = kind("damagePenalty", { formula });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { formula }) => (stats.damagePenalty = joinFormulas(stats.damagePenalty, formula)),
};

/** A damage roll less the penalty, which a critical hit does not double. */
export function weakenedDamage(formula: Formula, penalty: Formula, critical: boolean): Distribution {
  const lost = mapValues(distributionOf(penalty), (amount) => -Math.max(0, amount));
  return mapValues(add(distributionOf(formula, critical), lost), (amount) => Math.max(0, amount));
}
