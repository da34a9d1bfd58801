/** Creatures as they would be with one effect more or less. The same question gives the same list of effects, so caches keyed on it hold. */
import { entryIn } from "../../maps.js";
import { moved } from "../../rules/creature/creature.js";
import type { Effect, EffectTemplate } from "../../model/effect.js";
import { statsOf, type EffectiveStats } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { givesForm } from "../../rules/mechanics/outcomes/transform.js";

const NO_EFFECTS: readonly Effect[] = [];
const supposed = new WeakMap<EffectiveStats, WeakMap<EffectTemplate, Map<string | undefined, readonly Effect[]>>>();

/** Without a source, the effect is one that is taken away. */
function remember(
  creature: Combatant,
  template: EffectTemplate,
  sourceId: string | undefined,
  make: () => readonly Effect[],
): Combatant {
  const byTemplate = entryIn(supposed, statsOf(creature), () => new WeakMap());
  const bySource = entryIn(byTemplate, template, () => new Map());
  return moved(creature, creature.position, entryIn(bySource, sourceId, make));
}

export function withEffect(creature: Combatant, template: EffectTemplate, sourceId: string): Combatant {
  return remember(creature, template, sourceId, () => [
    ...creature.effects,
    { ...template, key: `supposed:${template.id}`, sourceId },
  ]);
}

export function withoutEffect(creature: Combatant, effect: Effect): Combatant {
  return remember(creature, effect, undefined, () => creature.effects.filter((other) => other.key !== effect.key));
}

export function withoutEffects(creature: Combatant, ending: (effect: Effect) => boolean | undefined): Combatant {
  return creature.effects.length === 0 ? creature : creature.effects.filter(ending).reduce(withoutEffect, creature);
}

/** As it is after standing up. */
export function onItsFeet(creature: Combatant): Combatant {
  return withoutEffects(creature, ({ conditions }) => conditions?.[0] === "prone");
}

/** As it will be once everything has worn off, which a form does not. */
export function unaffected(creature: Combatant): Combatant {
  if (creature.effects.length === 0) return creature;
  if (creature.effects.some(givesForm)) return withoutEffects(creature, (effect) => !givesForm(effect));
  return moved(creature, creature.position, NO_EFFECTS);
}
