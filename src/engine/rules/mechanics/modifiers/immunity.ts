import { kind, list } from "../../../model/shapes.js";
import { damageFilterSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** Immunity to damage. */
const schema = kind("immunity", { to: list(damageFilterSchema) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { to }) => stats.immunities.push(...to),
};
