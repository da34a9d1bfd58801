import type { Board } from "../../board/board.js";
import { message } from "../../message.js";
import { hasFeature } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { ModifierEvaluator } from "./evaluator.js";

const ATTACKER = { label: message("Modifier.squeezingAttacker"), disadvantage: true };
const TARGET = { label: message("Modifier.squeezingTarget"), advantage: true };

export function isSqueezing(board: Board, creature: Combatant): boolean {
  const { position, span } = creature;
  return span > 1 && !board.fits(board.indexOf(position.x, position.y), span) && !hasFeature(creature, "amorphous");
}

/** In 2024 a narrow space is only difficult terrain. */
export const squeezing: ModifierEvaluator = {
  id: "squeezing",
  evaluate({ state, board, self, target }) {
    if (state.rules !== "2014" || board.isOpen) return undefined;
    if (!isSqueezing(board, self)) return isSqueezing(board, target) ? TARGET : undefined;
    return isSqueezing(board, target) ? [ATTACKER, TARGET] : ATTACKER;
  },
};
