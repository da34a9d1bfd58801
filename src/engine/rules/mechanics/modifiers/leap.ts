import { amount, kind } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer jumps this many feet high, and so gets on to a ledge or over a wall of that height without climbing. */
const schema = kind("leap", { high: amount });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, { high }) => (stats.leap = Math.max(stats.leap, high)),
};
