import { message } from "../../message.js";
import { ADJACENT } from "../creature/nearness.js";
import type { ModifierEvaluator } from "./evaluator.js";

const label = message("Modifier.target", { condition: message("Condition.prone") });
const NEAR = { label, advantage: true };
const FAR = { label, disadvantage: true };

/** The distance decides, not the kind of attack. */
export const proneTarget: ModifierEvaluator = {
  id: "prone-target",
  positionFree: true,
  evaluate({ targetStats, distance }) {
    if (!targetStats.conditions.has("prone")) return undefined;
    return distance <= ADJACENT ? NEAR : FAR;
  },
};
