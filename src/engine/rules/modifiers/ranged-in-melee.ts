import { message } from "../../message.js";
import { areEnemies, isPresent } from "../creature/creature.js";
import { perceives } from "../perception/perception.js";
import { ADJACENT } from "../creature/nearness.js";
import { canAct } from "../creature/effective-stats.js";
import type { ModifierEvaluator } from "./evaluator.js";

const EFFECT = { label: message("Modifier.rangedInMelee"), disadvantage: true };

export const rangedInMelee: ModifierEvaluator = {
  id: "ranged-in-melee",
  evaluate({ state, board, self, action }) {
    if (action.attack?.kind !== "ranged") return undefined;
    for (const enemy of state.combatants) {
      if (!areEnemies(self, enemy) || board.distance(self, enemy) > ADJACENT) continue;
      if (isPresent(enemy) && canAct(enemy) && perceives(state, enemy, self)) return EFFECT;
    }
    return undefined;
  },
};
