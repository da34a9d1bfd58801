/**
 * The share of an effect that dnd5e itself applies. It goes into the actor's numbers, so that it also holds for what
 * people roll by hand, and is then taken out of the effect's rules, so that it counts once.
 */
import type { EffectRules } from "../../../engine/model/effect.js";
import type { Data, HostEffect, SystemActor } from "../documents.js";
import { isSystemSix } from "../host.js";
import { allOfKind, byKind, dealsDamage } from "../../../engine/model/parts.js";
import type { Modifier } from "../../../engine/rules/mechanics/modifier.js";

/** Foundry 13's number for "add", which 14 converts. */
const ADD = 2;

const ATTACK_TYPES = ["mwak", "rwak", "msak", "rsak"];

/** dnd5e 6 has moved these bonuses. It translates the old keys too, so an item's effect may have either. */
function bonusKeys(on: "attack" | "save"): string[] {
  if (on === "save") return [isSystemSix() ? "system.rolls.ability.save.bonus" : "system.bonuses.abilities.save"];
  return ATTACK_TYPES.map((type) =>
    isSystemSix() ? `system.rolls.attack.${type}.bonus` : `system.bonuses.${type}.attack`,
  );
}

/** How a kind of modifier stands to the changes of an ActiveEffect. */
interface HostShare {
  /** What to write, for an effect that has none on its item to copy. */
  readonly writes?: readonly Data[];
  /** The keys by which an ActiveEffect already holds it. */
  readonly heldBy?: RegExp;
  /** What is then left for the rules. */
  readonly rest?: Modifier;
}

/** It depends on the situation, or dnd5e has no number for it. */
const RULES_ONLY: HostShare = {};

const add = (key: string, value: string): Data => ({ key, mode: ADD, value });

const BONUS_KEYS = {
  attack: /\.bonuses\.\w+\.attack$|\.rolls\.attack\..*bonus$/,
  save: /\.bonuses\.(abilities\.)?save$|\.save\.(roll\.)?bonus$/,
};

const hostShareOf = byKind<Modifier, [all: readonly Modifier[], hasFlatAc?: boolean], HostShare>({
  ability: () => RULES_ONLY,
  absorbs: () => RULES_ONLY,
  ac: ({ bonus }, _, hasFlatAc) => ({
    writes: bonus ? [add("system.attributes.ac.bonus", String(bonus))] : [],
    // A flat AC, which dnd5e 6 calls an override, ignores every bonus, Shield's too.
    heldBy: hasFlatAc ? /\.ac\.(flat|override)$/ : /\.ac\./,
  }),
  aura: () => RULES_ONLY,
  blocks: () => RULES_ONLY,
  compelled: () => RULES_ONLY,
  controlled: () => RULES_ONLY,
  damageFactor: () => RULES_ONLY,
  damagePenalty: () => RULES_ONLY,
  extraReactions: () => RULES_ONLY,
  feature: () => RULES_ONLY,
  heads: () => RULES_ONLY,
  form: () => RULES_ONLY,
  immunity: () => RULES_ONLY,
  light: () => RULES_ONLY,
  leap: () => RULES_ONLY,
  passes: () => RULES_ONLY,
  reaction: () => RULES_ONLY,
  resistance: ({ to: own }, all) => {
    const filters = allOfKind(all, "resistance").flatMap(({ to }) => to);
    const isPlain = filters.every(({ bypasses }) => !bypasses?.length);
    return {
      writes: isPlain ? own.map(({ type }) => add("system.traits.dr.value", type)) : [],
      heldBy: /\.traits\.dr\./,
    };
  },
  rider: (rider) => {
    const impacts = rider.impacts.filter((impact) => !dealsDamage(impact));
    return {
      heldBy: /\.bonuses\.\w+\.damage$|\.rolls\.damage\..*bonus$/,
      rest: impacts.length > 0 ? { ...rider, impacts } : undefined,
    };
  },
  roll: ({ bonus, ...roll }, all) => {
    const { on } = roll;
    if (!bonus || on === "attacked" || on === "check") return RULES_ONLY;
    // The key of a change cannot tell one bonus to these rolls from another, so all are written or none.
    const isPlain = allOfKind(all, "roll").every((other) => other.on !== on || !other.bonus || !other.if);
    return {
      writes: isPlain ? bonusKeys(on).map((key) => add(key, bonus)) : [],
      heldBy: BONUS_KEYS[on],
      rest: (roll.mode ?? roll.critical) ? roll : undefined,
    };
  },
  sense: () => RULES_ONLY,
  speed: () => ({ heldBy: /\.movement\./ }),
  while: () => RULES_ONLY,
  zone: () => RULES_ONLY,
});

export function changesFor({ modifiers = [] }: EffectRules): Data[] {
  return modifiers.flatMap((modifier) => hostShareOf(modifier, modifiers).writes ?? []);
}

export function changedKeys(effect: HostEffect): string[] {
  return (effect.system?.changes ?? effect.changes ?? []).map(({ key }) => key);
}

export function withoutHostShare<Rules extends EffectRules>(
  rules: Rules,
  effect: HostEffect,
  actor: SystemActor,
): Rules {
  const keys = changedKeys(effect);
  const { calc, override } = actor.system.attributes.ac;
  const modifiers = rules.modifiers?.flatMap((modifier, _, all) => {
    const { heldBy, rest } = hostShareOf(modifier, all, calc === "flat" || override != null);
    return heldBy && keys.some((key) => heldBy.test(key)) ? (rest ?? []) : modifier;
  });
  return { ...rules, modifiers: modifiers?.length ? modifiers : undefined };
}
