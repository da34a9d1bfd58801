/**
 * The share of an effect that dnd5e itself applies. It goes into the actor's numbers, so that it also holds for what
 * people roll by hand, and is then taken out of the layer, so that it counts once.
 */
import type { Layer } from "../../../engine/model/effect.js";
import type { Data, HostEffect, SystemActor } from "../documents.js";
import { isSystemSix } from "../host.js";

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

/** For a layer that has no effect on its item to copy. What depends on the situation stays with the rules. */
export function changesFor({ ac, rolls = [], resistances = [] }: Layer): Data[] {
  const add = (key: string, value: string): Data => ({ key, mode: ADD, value });
  const bonuses = (on: "attack" | "save"): Data[] => {
    const modifiers = rolls.filter((modifier) => modifier.on === on && modifier.bonus);
    if (modifiers.some(({ when }) => when)) return [];
    return modifiers.flatMap(({ bonus = "" }) => bonusKeys(on).map((key) => add(key, bonus)));
  };
  const plainResistances = resistances.some(({ bypasses }) => bypasses?.length) ? [] : resistances;
  return [
    ...(ac ? [add("system.attributes.ac.bonus", String(ac))] : []),
    ...bonuses("attack"),
    ...bonuses("save"),
    ...plainResistances.map(({ type }) => add("system.traits.dr.value", type)),
  ];
}

export function changedKeys(effect: HostEffect): string[] {
  return (effect.system?.changes ?? effect.changes ?? []).map(({ key }) => key);
}

export function withoutHostShare<Kind extends Layer>(layer: Kind, effect: HostEffect, actor: SystemActor): Kind {
  const keys = changedKeys(effect);
  const changes = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  const rest: { -readonly [Field in keyof Layer]: Layer[Field] } = { ...layer };
  // A flat AC, which dnd5e 6 calls an override, ignores every bonus, Shield's too.
  const { calc, override } = actor.system.attributes.ac;
  if (changes(calc === "flat" || override != null ? /\.ac\.(flat|override)$/ : /\.ac\./)) delete rest.ac;
  if (changes(/\.movement\./)) {
    delete rest.speedFactor;
    delete rest.speedBonus;
  }
  if (changes(/\.traits\.dr\./)) delete rest.resistances;
  if (rest.triggers && changes(/\.bonuses\.\w+\.damage$|\.rolls\.damage\..*bonus$/)) {
    rest.triggers = rest.triggers.filter(({ event, impact }) => event !== "hit" || !impact.damage);
  }
  const inNumbers = {
    attack: changes(/\.bonuses\.\w+\.attack$|\.rolls\.attack\..*bonus$/),
    save: changes(/\.bonuses\.(abilities\.)?save$|\.save\.(roll\.)?bonus$/),
  };
  rest.rolls &&= rest.rolls.flatMap(({ bonus, ...modifier }) => {
    if (bonus && (modifier.on === "attacked" || !inNumbers[modifier.on])) return [{ ...modifier, bonus }];
    return modifier.mode ? [modifier] : [];
  });
  return rest as Kind;
}
