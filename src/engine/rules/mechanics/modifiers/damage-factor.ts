import { amount, kind } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** Scales the damage of the bearer's weapon attacks. */
const schema = kind("damageFactor", { factor: amount });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { factor }) => (stats.damageFactor *= factor),
};
