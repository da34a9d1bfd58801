import { lazy } from "../../../model/lazy.js";
import { kind, type Shape } from "../../../model/shapes.js";
import type { ModifierMechanic } from "../modifier.js";

/** The bearer has these rules as an effect, which comes and goes between steps as it meets the requirements or not. */
const schema = kind("while", { holds: lazy("requirements"), rules: lazy("effectRules") });

export const mechanic: ModifierMechanic<typeof schema> = {
  schema,
  addTo: (stats, each) => stats.whiles.push(each),
};

export type While = Shape<typeof schema>;
