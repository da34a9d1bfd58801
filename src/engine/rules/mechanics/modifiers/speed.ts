import * as v from "valibot";
import { amount, kind, signed } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** Each speed gains `feet`, and is then multiplied by `factor`. */
const schema = kind("speed", { feet: v.optional(signed), factor: v.optional(amount) });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo(stats, { feet = 0, factor = 1 }) {
    stats.speedBonus += feet;
    stats.speedFactor *= factor;
  },
};
