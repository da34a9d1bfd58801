import { nameOfEffect } from "../creature/names.js";
import type { EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { ModifierContext, ModifierEvaluator } from "./evaluator.js";
import type { ModifierEffect } from "../../model/added-modifier.js";
import { meets } from "../mechanics/requirement.js";

function collect(
  effects: ModifierEffect[],
  { state, action, typical }: ModifierContext,
  on: "attack" | "attacked",
  bearer: EffectiveStats,
  self: Combatant,
  target: Combatant,
  illusory = false,
): void {
  for (const { origin, roll } of bearer.rolls) {
    if (roll.on !== on || (roll.illusory ?? false) !== illusory) continue;
    if (!meets(roll.if, { state, self, target, action, typical, sourceId: origin.sourceId })) continue;
    effects.push({
      label: nameOfEffect(origin),
      advantage: roll.mode === "advantage",
      disadvantage: roll.mode === "disadvantage",
      attackBonus: roll.bonus,
      autoCrit: roll.critical,
    });
  }
}

/** What traits and effects on either creature say about the roll, such as Bless or Reckless Attack. */
export const effectRolls: ModifierEvaluator = {
  id: "effect-rolls",
  positionFree: true,
  evaluate(context) {
    const { self, target, selfStats, targetStats } = context;
    if (selfStats.rolls.length === 0 && targetStats.rolls.length === 0) return undefined;
    const effects: ModifierEffect[] = [];
    collect(effects, context, "attack", selfStats, self, target);
    collect(effects, context, "attacked", targetStats, target, self);
    return effects.length > 0 ? effects : undefined;
  },
};

/** The same for what only deceives the eye, such as Blur. It is a cause of its own, since it changes with distance. */
export const illusions: ModifierEvaluator = {
  id: "illusions",
  positionFree: true,
  evaluate(context) {
    const { self, target, selfStats, targetStats, distance } = context;
    if (targetStats.rolls.length === 0) return undefined;
    const reach = Math.max(selfStats.senses.blindsight, selfStats.senses.truesight);
    if (reach > 0 && distance <= reach) return undefined;
    const effects: ModifierEffect[] = [];
    collect(effects, context, "attacked", targetStats, target, self, true);
    return effects.length > 0 ? effects : undefined;
  },
};
