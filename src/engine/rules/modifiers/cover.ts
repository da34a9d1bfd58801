import { boardOf } from "../../board/board.js";
import type { Cover } from "../../board/types.js";
import { message } from "../../message.js";
import { isInPlay } from "../creature/creature.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { ModifierEvaluator } from "./evaluator.js";
import type { ModifierEffect } from "../../model/added-modifier.js";

/** To AC and to Dexterity saves. */
export const COVER_BONUS: Readonly<Record<Cover, number>> = { none: 0, half: 2, "three-quarters": 5, total: Infinity };

const EFFECTS: Readonly<Record<Cover, ModifierEffect | undefined>> = {
  none: undefined,
  half: { label: message("Condition.coverHalf"), acBonus: COVER_BONUS.half },
  "three-quarters": { label: message("Condition.coverThreeQuarters"), acBonus: COVER_BONUS["three-quarters"] },
  total: { label: message("Condition.coverTotal"), autoMiss: true },
};

export function coverByStatus(creature: Combatant): Cover {
  const { conditions } = statsOf(creature);
  if (conditions.size === 0) return "none";
  if (conditions.has("coverTotal")) return "total";
  if (conditions.has("coverThreeQuarters")) return "three-quarters";
  return conditions.has("coverHalf") ? "half" : "none";
}

const screens = new WeakMap<readonly Combatant[], { readonly id: string; readonly others: readonly Combatant[] }>();

/** Whoever can stand in the way. The attacker is left out, since a plan may have moved it from its place in the state. */
export function screensFor({ combatants }: SimulationState, { id }: Combatant): readonly Combatant[] {
  let known = screens.get(combatants);
  if (known?.id !== id)
    screens.set(combatants, (known = { id, others: combatants.filter((other) => other.id !== id && isInPlay(other)) }));
  return known.others;
}

/** Only the best cover counts, whether it comes from walls, creatures or a status. */
function coverBetween(state: SimulationState, attacker: Combatant, target: Combatant): Cover {
  const found = boardOf(state.board).cover(attacker, target, screensFor(state, attacker));
  const declared = coverByStatus(target);
  return COVER_BONUS[declared] > COVER_BONUS[found] ? declared : found;
}

export const cover: ModifierEvaluator = {
  id: "cover",
  evaluate: ({ state, self, target }) => EFFECTS[coverBetween(state, self, target)],
};
