import { boardOf } from "../../board/board.js";
import type { Cover } from "../../board/types.js";
import { message } from "../../message.js";
import { isInPlay } from "../creature.js";
import { standingOf } from "../standing.js";
import type { Combatant, SimulationState } from "../state.js";
import type { ModifierEffect, ModifierEvaluator } from "./evaluator.js";

/** To AC and to Dexterity saves. */
export const COVER_BONUS: Readonly<Record<Cover, number>> = { none: 0, half: 2, "three-quarters": 5, total: Infinity };

const EFFECTS: Readonly<Record<Cover, ModifierEffect | undefined>> = {
  none: undefined,
  half: { label: message("Condition.coverHalf"), acBonus: COVER_BONUS.half },
  "three-quarters": { label: message("Condition.coverThreeQuarters"), acBonus: COVER_BONUS["three-quarters"] },
  total: { label: message("Condition.coverTotal"), autoMiss: true },
};

export function coverByStatus(creature: Combatant): Cover {
  const { conditions } = standingOf(creature);
  if (conditions.size === 0) return "none";
  if (conditions.has("coverTotal")) return "total";
  if (conditions.has("coverThreeQuarters")) return "three-quarters";
  return conditions.has("coverHalf") ? "half" : "none";
}

/** Only the best cover counts, whether it comes from walls, creatures or a status. */
export function coverBetween(state: SimulationState, attacker: Combatant, target: Combatant): Cover {
  const others = state.combatants.filter(
    (other) => other.id !== attacker.id && other.id !== target.id && isInPlay(other),
  );
  const found = boardOf(state.board).cover(attacker, target, others);
  const declared = coverByStatus(target);
  return COVER_BONUS[declared] > COVER_BONUS[found] ? declared : found;
}

export const cover: ModifierEvaluator = {
  id: "cover",
  evaluate: ({ state, self, target }) => EFFECTS[coverBetween(state, self, target)],
};
