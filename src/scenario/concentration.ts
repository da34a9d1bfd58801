import { areEnemies, statusEffect } from "../engine/rules/creature/creature.js";
import { effectOn } from "../engine/rules/odds/impacts.js";
import type { Effect } from "../engine/model/effect.js";
import type { Combatant } from "../engine/model/state.js";
import type { ScenarioToken } from "./format.js";
import type { Impact } from "../engine/model/ability.js";
import { Until } from "../engine/model/build.js";
import { effectsIn } from "../engine/model/parts.js";
import { needsConcentration } from "../engine/rules/mechanics/endings/concentration.js";

function fallsOn(impact: Impact, caster: Combatant, bearer: Combatant, targets: readonly string[]): boolean {
  if (impact.onMiss) return false;
  if (impact.on === "self") return bearer.id === caster.id;
  if (!targets.includes(bearer.id)) return false;
  return impact.on === undefined || (impact.on === "enemy") === areEnemies(caster, bearer);
}

/** The bearer with what a spell that the caster keeps up has put on it. */
export function underSpell(
  bearer: Combatant,
  caster: Combatant,
  { spell, targets = [] }: NonNullable<ScenarioToken["concentration"]>,
): Combatant {
  const castings = caster.profile.actions.filter(({ id }) => id === spell);
  const casting = castings.find(({ concentration }) => concentration) ?? castings[0];
  if (!casting) return bearer;

  const affected = casting.targeting.type === "self" ? [caster.id] : targets;
  const added = casting.impacts
    .filter((impact) => fallsOn(impact, caster, bearer, affected))
    .flatMap((impact) => effectsIn(impact).flatMap((template) => effectOn(bearer, template) ?? []))
    .map((template, n): Effect => ({
      ...template,
      key: `${caster.id}.${spell}.${n}`,
      sourceId: caster.id,
      ends: needsConcentration(template) ? template.ends : [...template.ends, Until.concentration()],
    }));
  // A status that the spell explains ends with the spell.
  const explained = added.flatMap(({ conditions = [] }) => conditions.map((condition) => statusEffect(condition).key));
  return { ...bearer, effects: [...bearer.effects.filter(({ key }) => !explained.includes(key)), ...added] };
}
