import { message } from "../../message.js";
import { hasAllyBeside } from "../creature/nearness.js";
import type { ModifierEvaluator } from "./evaluator.js";
import { canBeFlanked } from "./flanking.js";

const EFFECT = { label: message("Modifier.packTactics"), advantage: true };

export const packTactics: ModifierEvaluator = {
  id: "pack-tactics",
  evaluate: ({ state, self, target, selfStats }) =>
    selfStats.features.has("pack-tactics") && hasAllyBeside(state, self, target) && canBeFlanked(target)
      ? EFFECT
      : undefined,
};
