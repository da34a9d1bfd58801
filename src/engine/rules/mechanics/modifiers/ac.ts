import { kind, signed } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** A bonus or a penalty to AC. */
const schema = kind("ac", { bonus: signed });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { bonus }) => (stats.ac += bonus),
};
