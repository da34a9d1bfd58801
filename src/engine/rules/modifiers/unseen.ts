/** Blinded, invisible and hiding creatures, darkness, fog, and walls that stop sight but not weapons. */
import { message } from "../../message.js";
import type { ModifierEffect } from "../../model/added-modifier.js";
import { surroundingsOf } from "../perception/light.js";
import { type Blindness, blindnessTo, discerns } from "../perception/perception.js";
import type { ModifierContext, ModifierEvaluator } from "./evaluator.js";

function effectsOn(
  who: "attacker" | "target",
  plain: string,
  effect: Omit<ModifierEffect, "label">,
): Record<Blindness, ModifierEffect> {
  const named = (cause: Blindness): ModifierEffect => ({
    ...effect,
    label: message(`Unseen.${who}`, { cause: message(`Unseen.${cause}`) }),
  });
  const other = { ...effect, label: message(plain) };
  return { other, dark: named("dark"), "magical-darkness": named("magical-darkness"), fog: named("fog") };
}

const UNSEEN_ATTACKER = effectsOn("attacker", "Modifier.unseenAttacker", { advantage: true });
const UNSEEN_TARGET = effectsOn("target", "Modifier.unseenTarget", { disadvantage: true });

function hasClearView({ state, board, typical }: ModifierContext): boolean {
  return typical || (board.isOpen && surroundingsOf(state).isClear);
}

/** Why the target does not see its attacker. */
export function blindnessOfTarget(context: ModifierContext): Blindness | undefined {
  if (!hasClearView(context)) return blindnessTo(context.state, context.target, context.self);
  return discerns(context.targetStats, context.selfStats, context.distance) ? undefined : "other";
}

export const unseenAttacker: ModifierEvaluator = {
  id: "unseen",
  positionFree: true,
  evaluate(context) {
    const cause = blindnessOfTarget(context);
    return cause && UNSEEN_ATTACKER[cause];
  },
};

/** A cause of its own, since one step into the light can turn advantage into disadvantage. */
export const unseenTarget: ModifierEvaluator = {
  id: "unseen-target",
  positionFree: true,
  evaluate(context) {
    const { state, self, target, selfStats, targetStats, distance } = context;
    if (hasClearView(context)) return discerns(selfStats, targetStats, distance) ? undefined : UNSEEN_TARGET.other;
    const cause = blindnessTo(state, self, target);
    return cause && UNSEEN_TARGET[cause];
  },
};
