import { extent, flag, kind, type Shape } from "../../../model/shapes.js";
import type { ActiveRules } from "../../creature/effective-stats.js";
import type { ModifierMechanic } from "../modifier.js";
import * as v from "valibot";

/** The bearer fights on the side of the effect's source. */
const schema = kind("controlled", {
  /** Only the body is at the source's command: it makes weapon attacks that spend nothing, and moves. */
  bodyOnly: flag,
  /** Only while it is within this many feet of the source. */
  within: v.optional(extent),
});

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { bodyOnly, within }, origin) => (stats.control = { bodyOnly, within, origin }),
};

export type Control = Omit<Shape<typeof schema>, "kind"> & { readonly origin: ActiveRules };
