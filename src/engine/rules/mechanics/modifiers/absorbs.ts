import { kind, list, text } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** Damage of these types, to which the bearer is immune, heals it. */
const schema = kind("absorbs", { types: list(text) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { types }) => stats.absorbs.push(...types),
};
