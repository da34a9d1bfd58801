import { message } from "../../message.js";
import type { ModifierEvaluator } from "./evaluator.js";

const EFFECT = { label: message("Modifier.exhaustion"), disadvantage: true };
const LEVEL_THAT_HAMPERS_ATTACKS = 3;

/** The flat penalty of 2024 is already in the attack bonus. */
export const exhaustion: ModifierEvaluator = {
  id: "exhaustion",
  positionFree: true,
  evaluate: ({ state, self }) =>
    state.rules === "2014" && self.profile.exhaustion >= LEVEL_THAT_HAMPERS_ATTACKS ? EFFECT : undefined,
};
