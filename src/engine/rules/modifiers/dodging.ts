import { message } from "../../message.js";
import { blindnessOfTarget } from "./unseen.js";
import { has, isRooted } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Edition } from "../../model/vocabulary.js";
import type { ModifierEvaluator } from "./evaluator.js";

const EFFECT = { label: message("Modifier.target", { condition: message("Condition.dodging") }), disadvantage: true };

export function isDodging(creature: Combatant, rules: Edition): boolean {
  return has(creature, "dodging") && !has(creature, "incapacitated") && !isRooted(creature, rules);
}

export const dodging: ModifierEvaluator = {
  id: "dodging",
  positionFree: true,
  evaluate: (context) =>
    context.targetStats.conditions.size > 0 &&
    isDodging(context.target, context.state.rules) &&
    !blindnessOfTarget(context)
      ? EFFECT
      : undefined,
};
