import { kind, list, text } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** Actions with these ids do nothing to the bearer. A reaction that gives this can be taken against them. */
const schema = kind("blocks", { ids: list(text) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { ids }) => stats.blocks.push(...ids),
};
