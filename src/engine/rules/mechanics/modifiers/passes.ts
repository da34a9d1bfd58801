import { kind, list, text } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** Difficult terrain of these kinds, such as `ice` or `plants`, does not slow the bearer. */
const schema = kind("passes", { terrain: list(text) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { terrain }) => stats.passes.push(...terrain),
};
