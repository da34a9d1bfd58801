/** What well-known effects do, for when a person has applied one. */
import type { Action } from "../../../engine/model/action.js";
import type { EffectTemplate } from "../../../engine/model/effect.js";
import type { Casting } from "../../read/catalogue/spells/plugin.js";
import { spellPluginFor } from "../../read/catalogue/spells/registry.js";
import { Grant } from "../../../engine/model/build.js";
import { allOfKind, effectsIn, ofKind } from "../../../engine/model/parts.js";
import { alterationsOf } from "../../../engine/rules/mechanics/alteration.js";
import { turning } from "../../../engine/model/compulsions.js";
import type { Condition } from "../../../engine/model/vocabulary.js";
import { AURA_OF_PROTECTION } from "../../read/catalogue/traits/class-boosts.js";

export type KnownEffect = Omit<EffectTemplate, "name">;

const DISENGAGE: KnownEffect = { id: "disengage", modifiers: [Grant.feature("agile")], ends: [] };
const RECKLESS: KnownEffect = {
  id: "reckless",
  modifiers: [Grant.roll({ on: "attacked", mode: "advantage" })],
  ends: [],
};

/** By the name that GMs and automation modules give them, as dnd5e has no status for them. */
const NOTED_ACTIONS = new Map([
  ["disengage", DISENGAGE],
  ["disengaged", DISENGAGE],
  ["reckless", RECKLESS],
  ["reckless attack", RECKLESS],
]);

/** No plan casts these, since the module puts no light on a token. */
const LIGHT_SPELLS = new Map([
  ["light", Grant.light({ bright: 20, dim: 40 })],
  ["continual-flame", Grant.light({ bright: 20, dim: 40 })],
  ["daylight", Grant.light({ bright: 60, dim: 120, priority: 1 })],
]);

export function notedAction(name: string): KnownEffect | undefined {
  return NOTED_ACTIONS.get(name.trim().toLowerCase().replace(/\s+/g, " "));
}

/** What a cleric's feature does to a creature that it turns. Only the effect of 2024 has conditions. */
export function turnedEffect(
  item: string,
  effectName: string,
  conditions: readonly Condition[],
): KnownEffect | undefined {
  const turns =
    /turn-undead|sear-undead/.test(item) || (item.startsWith("channel-divinity") && /^turn/i.test(effectName));
  if (!turns) return undefined;
  const { modifiers, ends } = turning(conditions.includes("incapacitated") ? "2024" : "2014");
  return { id: "turned", conditions, modifiers, ends: allOfKind(ends, "after") };
}

/** Its bonus is in the bearer's numbers, so it only keeps the aura that the rules know from counting a second time. */
export function auraEffect(identifier: string | undefined): KnownEffect | undefined {
  return identifier === AURA_OF_PROTECTION ? { id: `aura:${identifier}`, ends: [] } : undefined;
}

/** Nothing is kept that depends on these numbers. */
const ANY_CASTING: Casting = {
  rules: "2024",
  level: 1,
  upcast: 0,
  range: 0,
  dc: 0,
  attackBonus: 0,
  modifier: 0,
  casterLevel: 1,
  ownTurn: true,
  ends: [],
  effectSource: () => undefined,
  summonings: () => [],
  laterDamage: () => undefined,
};

/**
 * What a spell does to its target, as the module would cast it. Its repeated saves, its damage over time and its area
 * stay with whoever applied it.
 */
export function spellEffect(id: string): KnownEffect | undefined {
  // A person may have chosen any beast.
  if (id === "polymorph") return undefined;
  const light = LIGHT_SPELLS.get(id);
  if (light) return { id, modifiers: [light], ends: [] };
  const plain: Action = {
    key: id,
    id,
    name: "",
    cost: "action",
    targeting: { type: "self" },
    impacts: [{ outcomes: [] }],
  };
  const [action] = spellPluginFor(id, ANY_CASTING.rules)?.cast(plain, ANY_CASTING) ?? [];
  const [effect] = effectsIn(action?.impacts[0]);
  const modifiers = effect?.modifiers?.filter((modifier) =>
    modifier.kind === "ability"
      ? alterationsOf(modifier).length > 0 || modifier.impacts.some(({ outcomes }) => ofKind(outcomes, "table"))
      : modifier.kind !== "rider" && modifier.kind !== "zone",
  );
  return effect && { ...effect, modifiers, ends: allOfKind(effect.ends, "after") };
}
