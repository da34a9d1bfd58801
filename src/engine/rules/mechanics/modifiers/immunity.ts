import * as v from "valibot";
import { kind, list, oneOf } from "../../../model/shapes.js";
import { CONDITIONS, damageFilterSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** Immunity to damage, and to conditions. */
const schema = kind("immunity", {
  to: list(damageFilterSchema),
  conditions: v.optional(list(oneOf(CONDITIONS))),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo(stats, { to, conditions = [] }) {
    stats.immunities.push(...to);
    stats.conditionImmunities.push(...conditions);
  },
};
