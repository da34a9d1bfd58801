import * as v from "valibot";
import { amount, kind, list, record, type Shape, text, whole } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer has several heads, and dies with the last. */
const schema = kind("heads", {
  count: whole(1, 100),
  /** One head dies in each turn in which the bearer takes this much damage. */
  severedBy: v.optional(whole(1)),
  /** As its turn ends, heads grow for those that have died since its last one. */
  regrows: v.optional(
    record({
      /** For each head that died. */
      each: whole(1, 10),
      /** Damage of these types since its last turn prevents it. */
      unless: list(text),
      /** HP regained for each new head, and for growing any. */
      healsEach: v.optional(amount),
      heals: v.optional(amount),
    }),
  ),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, heads) => (stats.heads = heads),
};

export type Heads = Shape<typeof schema>;
