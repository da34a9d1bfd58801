/** The small words from which abilities are said back. */
import type { Area } from "../board/types.js";
import { message, type Message } from "../message.js";
import type { AbilityScore, Condition, SavingThrow } from "../model/vocabulary.js";

export type Phrase = string | Message;

/** Those that lang/ has a word for. Any other type is shown as it stands. */
const KNOWN_TYPES = new Set(
  `ALL acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder aberration beast
  celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze plant undead`.split(/\s+/),
);

export function words(key: string, values?: Message["values"]): Message {
  return message(`Say.${key}`, values);
}

/** Halving keeps a long list from nesting deeply. */
export function joined(by: "and" | "or" | "then" | "sentences", phrases: readonly Phrase[], none: Phrase = ""): Phrase {
  if (phrases.length <= 1) return phrases[0] ?? none;
  const middle = Math.floor(phrases.length / 2);
  return words(by, { first: joined(by, phrases.slice(0, middle)), second: joined(by, phrases.slice(middle)) });
}

/** Damage types or creature types. */
export function sayTypes(types: readonly string[]): Phrase {
  return joined(
    "or",
    types.map((type) => (KNOWN_TYPES.has(type) ? words(`type.${type}`) : type)),
  );
}

export function sayConditions(by: "and" | "or", conditions: readonly Condition[]): Phrase {
  return joined(
    by,
    conditions.map((condition) => message(`Condition.${condition}`)),
  );
}

export function sayScores(abilities: readonly AbilityScore[]): Phrase {
  return joined(
    "or",
    abilities.map((ability) => words(`ability.${ability}`)),
  );
}

export function saySave({ dc, abilities, plusDamage, advantage }: SavingThrow & { plusDamage?: boolean }): Message {
  const save = words("save", { dc: plusDamage ? words("dcPlusDamage", { dc }) : dc, abilities: sayScores(abilities) });
  return advantage ? words("saveWithAdvantage", { save }) : save;
}

export function sayArea({ shape, size }: Area): Message {
  return words(`area.${shape}`, { feet: size });
}

export function withSign(bonus: number): string {
  return bonus < 0 ? String(bonus) : `+${bonus}`;
}

export function percentOf(factor: number): number {
  return Math.round(100 * factor);
}
