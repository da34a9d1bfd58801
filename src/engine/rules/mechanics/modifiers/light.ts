import { kind } from "../../../model/shapes.js";
import { glowEntries } from "../../../model/vocabulary.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer sheds light. */
const schema = kind("light", glowEntries);

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, glow) => stats.glows.push(glow),
};
