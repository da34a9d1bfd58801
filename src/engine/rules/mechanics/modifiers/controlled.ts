import { flag, kind, type Shape } from "../../../model/shapes.js";
import type { ActiveRules } from "../../creature/effective-stats.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer fights on the side of the effect's source. */
export const schema = kind("controlled", {
  /** Only the body is at the source's command: it makes weapon attacks that spend nothing, and moves. */
  bodyOnly: flag,
});

export const mechanic: ModifierMechanic<typeof schema> = {
  addTo: (stats, { bodyOnly }, origin) => (stats.control = { bodyOnly, origin }),
};

export type Control = Omit<Shape<typeof schema>, "kind"> & { readonly origin: ActiveRules };
