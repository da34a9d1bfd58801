import { kind, signed } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** A bonus or a penalty to AC. */
export const schema = kind("ac", { bonus: signed });

export const mechanic: ModifierMechanic<typeof schema> = {
  addTo: (stats, { bonus }) => (stats.ac += bonus),
};
