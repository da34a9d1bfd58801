import { FEATURES } from "../../../model/features.js";
import { kind, oneOf } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** A rule that needs no numbers. */
const schema = kind("feature", { feature: oneOf(FEATURES) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo(stats, { feature }, { sourceId }) {
    stats.features.add(feature);
    if (feature === "averts-eyes" && sourceId !== undefined) stats.avertsFrom.push(sourceId);
  },
};
