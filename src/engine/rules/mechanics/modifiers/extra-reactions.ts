import * as v from "valibot";
import { flag, kind, type Shape, whole } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** More reactions in a round than the one that every creature has. */
const schema = kind("extraReactions", {
  /** Without it, one for each head beyond the first. */
  count: v.optional(whole(1, 100)),
  /** They are only for opportunity attacks. */
  opportunityOnly: flag,
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, extra) => (stats.extraReactions = extra),
};

export type ExtraReactions = Shape<typeof schema>;
