import { message } from "../../message.js";
import type { ModifierEvaluator } from "./evaluator.js";

const EFFECT = { label: message("Modifier.higherGround"), attackBonus: "2" };
const FEET_ABOVE = 10;

/** A house rule: +2 to hit from at least 10 ft above the target. */
export const higherGround: ModifierEvaluator = {
  id: "higher-ground",
  evaluate: ({ state, self, target }) =>
    state.options.higherGround && (self.position.z - target.position.z) * state.board.cellFeet >= FEET_ABOVE
      ? EFFECT
      : undefined,
};
