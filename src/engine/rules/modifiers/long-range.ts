import { message } from "../../message.js";
import type { ModifierEvaluator } from "./evaluator.js";

const EFFECT = { label: message("Modifier.longRange"), disadvantage: true };

export const longRange: ModifierEvaluator = {
  id: "long-range",
  evaluate: ({ action: { targeting }, distance }) =>
    targeting.type === "creatures" && targeting.longRange !== undefined && distance > targeting.range
      ? EFFECT
      : undefined,
};
