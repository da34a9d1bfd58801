import { kind, list } from "../../../model/shapes.js";
import { damageFilterSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** Resistance to damage. */
const schema = kind("resistance", { to: list(damageFilterSchema) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { to }) => stats.resistances.push(...to),
};
