import { kind, list } from "../../../model/shapes.js";
import { damageFilterSchema } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** Immunity to damage. */
export const schema = kind("immunity", { to: list(damageFilterSchema) });

export const mechanic: ModifierMechanic<typeof schema> = {
  addTo: (stats, { to }) => stats.immunities.push(...to),
};
