import { message } from "../../message.js";
import { ADJACENT } from "../creature/nearness.js";
import type { ModifierEvaluator } from "./evaluator.js";

/** Conditions that give attackers advantage. The first two also make a hit from 5 ft critical. */
const EXPOSING = [
  { condition: "paralyzed", helpless: true },
  { condition: "unconscious", helpless: true },
  { condition: "petrified", helpless: false },
  { condition: "stunned", helpless: false },
  { condition: "restrained", helpless: false },
] as const;

export const exposedTarget: ModifierEvaluator = {
  id: "exposed-target",
  positionFree: true,
  evaluate({ targetStats: { conditions }, distance }) {
    const found = conditions.size > 0 ? EXPOSING.find(({ condition }) => conditions.has(condition)) : undefined;
    if (!found) return undefined;
    return {
      label: message("Modifier.target", { condition: message(`Condition.${found.condition}`) }),
      advantage: true,
      autoCrit: found.helpless && distance <= ADJACENT,
    };
  },
};
