import { message } from "../../message.js";
import { areAllies, isPresent } from "../creature/creature.js";
import { ADJACENT } from "../creature/nearness.js";
import { canAct, has, hasFeature } from "../creature/effective-stats.js";
import type { ModifierEvaluator } from "./evaluator.js";
import type { Combatant } from "../../model/state.js";

const EFFECT = { label: message("Modifier.flanking"), advantage: true };

export function canBeFlanked(target: Combatant): boolean {
  return !hasFeature(target, "unflankable") || has(target, "blinded");
}

export const flanking: ModifierEvaluator = {
  id: "flanking",
  evaluate({ state, board, self, target, action, distance }) {
    if (!state.options.flanking || action.attack?.kind !== "melee" || distance > ADJACENT) return undefined;
    const flanked = state.combatants.some(
      (ally) =>
        ally.id !== self.id &&
        areAllies(self, ally) &&
        isPresent(ally) &&
        canAct(ally) &&
        board.distance(ally, target) <= ADJACENT &&
        board.flanks(self, ally, target),
    );
    return flanked && canBeFlanked(target) ? EFFECT : undefined;
  },
};
