import { nameOfLayer } from "../names.js";
import { meets } from "../requirement.js";
import type { Standing } from "../standing.js";
import type { Combatant } from "../state.js";
import type { ModifierContext, ModifierEffect, ModifierEvaluator } from "./evaluator.js";

function collect(
  context: ModifierContext,
  on: "attack" | "attacked",
  bearer: Standing,
  self: Combatant,
  target: Combatant,
): ModifierEffect[] {
  const { state, action, typical } = context;
  return bearer.rolls
    .filter(
      ({ layer, roll }) =>
        roll.on === on && meets(roll.when, { state, self, target, action, typical, sourceId: layer.sourceId }),
    )
    .map(({ layer, roll }) => ({
      label: nameOfLayer(layer),
      advantage: roll.mode === "advantage",
      disadvantage: roll.mode === "disadvantage",
      attackBonus: roll.bonus,
      autoCrit: roll.critical,
    }));
}

/** What traits and effects on either creature say about the roll, such as Bless or Reckless Attack. */
export const effectLayers: ModifierEvaluator = {
  id: "effect-layers",
  positionFree: true,
  evaluate(context) {
    const { self, target, selfStanding, targetStanding } = context;
    if (selfStanding.rolls.length === 0 && targetStanding.rolls.length === 0) return undefined;
    return [
      ...collect(context, "attack", selfStanding, self, target),
      ...collect(context, "attacked", targetStanding, target, self),
    ];
  },
};
