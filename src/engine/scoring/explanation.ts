import { mean } from "../dice/distribution.js";
import { effectsIn } from "../model/parts.js";
import { effectOn } from "../rules/odds/impacts.js";
import { fallsOnOwner } from "../rules/odds/nodes.js";
import type { Resolution } from "../rules/odds/resolution.js";
import type { Combatant } from "../model/state.js";
import type { TargetOdds } from "../model/turn.js";

/** A resolution as a GM is shown it. `earlier` is an earlier dart or ray at the same target, or the action that led to this one. */
export function explainTargetResolution(
  resolution: Resolution,
  target: Combatant,
  dropChance: number,
  earlier?: TargetOdds,
): TargetOdds {
  const { hitChance, failChance, modifiers, expectedDamage, healing } = resolution;
  const [rider] = resolution.impacts.flatMap(({ node, impact, chance }) =>
    (chance > 0 && !fallsOnOwner(node) ? effectsIn(impact) : []).flatMap(
      (effect) => effectOn(target, effect)?.conditions?.map((condition) => ({ condition, chance })) ?? [],
    ),
  );
  return {
    targetId: target.id,
    ...(modifiers && { hitChance, mode: modifiers.mode }),
    ...(failChance !== undefined && { failChance }),
    ...(rider && { rider }),
    modifiers: modifiers?.sources ?? [],
    ...earlier,
    expectedDamage: expectedDamage + (earlier?.expectedDamage ?? 0),
    expectedHealing:
      (healing ? Math.min(mean(healing), target.maxHp - target.hp) : 0) + (earlier?.expectedHealing ?? 0),
    dropChance,
  };
}
