/** Creatures as they would be with one effect more or less. The same question gives the same list of effects, so caches keyed on it hold. */
import { moved } from "../rules/creature.js";
import type { Effect, EffectTemplate } from "../rules/layer.js";
import { standingOf, type Standing } from "../rules/standing.js";
import type { Combatant } from "../rules/state.js";

const NO_EFFECTS: readonly Effect[] = [];
const supposed = new WeakMap<Standing, WeakMap<EffectTemplate, Map<string, readonly Effect[]>>>();

function remember(
  creature: Combatant,
  template: EffectTemplate,
  key: string,
  make: () => readonly Effect[],
): Combatant {
  const standing = standingOf(creature);
  let byTemplate = supposed.get(standing);
  if (!byTemplate) supposed.set(standing, (byTemplate = new WeakMap()));
  let byKey = byTemplate.get(template);
  if (!byKey) byTemplate.set(template, (byKey = new Map<string, readonly Effect[]>()));
  let effects = byKey.get(key);
  if (!effects) byKey.set(key, (effects = make()));
  return moved(creature, creature.position, effects);
}

export function withEffect(creature: Combatant, template: EffectTemplate, sourceId: string): Combatant {
  return remember(creature, template, `+${sourceId}`, () => [
    ...creature.effects,
    { ...template, key: `supposed:${template.id}`, sourceId },
  ]);
}

export function withoutEffect(creature: Combatant, effect: Effect): Combatant {
  return remember(creature, effect, "-", () => creature.effects.filter((other) => other.key !== effect.key));
}

export function withoutEffects(creature: Combatant, ending: (effect: Effect) => boolean | undefined): Combatant {
  return creature.effects.length === 0 ? creature : creature.effects.filter(ending).reduce(withoutEffect, creature);
}

/** As it is after standing up. */
export function onItsFeet(creature: Combatant): Combatant {
  return withoutEffects(creature, ({ conditions }) => conditions?.[0] === "prone");
}

/** As it will be once everything has worn off. */
export function unaffected(creature: Combatant): Combatant {
  return creature.effects.length === 0 ? creature : moved(creature, creature.position, NO_EFFECTS);
}
