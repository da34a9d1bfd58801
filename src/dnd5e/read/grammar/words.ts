/** Words that several clauses share, as sources of regular expressions, and their meanings. */
import type { Condition, Size } from "../../../engine/model/vocabulary.js";
import { If } from "../../../engine/model/build.js";
import type { Requirement } from "../../../engine/rules/mechanics/requirement.js";

export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
export const COUNT = String.raw`(?:\d{1,2}|${NUMBER_WORDS.join("|")})`;

export function countOf(word: string): number {
  return NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : Number(word);
}

/** The creature whose stat block it is, under whatever name. */
export const ACTOR = String.raw`(?:the [\w'-]+(?: [\w'-]+){0,3}?|it|itself|her|him)`;
export const DAMAGE = String.raw`<d(\d+)>`;

export const CONDITION =
  "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)";
export const CONDITION_LIST = String.raw`${CONDITION}(?:(?:,| and| or|, and|, or) ${CONDITION}){0,5}`;

export function conditionsIn(text: string): Condition[] {
  return (text.match(new RegExp(CONDITION, "g")) ?? []) as Condition[];
}

const SIZE_KEYS: Readonly<Record<string, Size>> = {
  tiny: "tiny",
  small: "sm",
  medium: "med",
  large: "lg",
  huge: "huge",
  gargantuan: "grg",
};
export const SIZE = `(?:${Object.keys(SIZE_KEYS).join("|")}) or smaller`;

export const CREATURE_TYPE =
  "(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)";

/** The limits in a description of a target, such as "large or smaller non-undead creature". */
export function limitsIn(phrase: string): Requirement[] {
  const size = SIZE_KEYS[/(\w+) or smaller/.exec(phrase)?.[1] ?? ""];
  const [wanted = "", ...excluded] = phrase.split(/non-|other than|isn't|is not/);
  const typesIn = (words: string): string[] => words.match(new RegExp(`${CREATURE_TYPE}|\\belf\\b|demon`, "g")) ?? [];
  const [creatureTypes, notCreatureTypes] = [typesIn(wanted), typesIn(excluded.join(" "))];
  const targetHas = conditionsIn(wanted);
  return [
    ...(size ? [If.size(size)] : []),
    ...(creatureTypes.length > 0 ? [If.type(...creatureTypes)] : []),
    ...(notCreatureTypes.length > 0 ? [If.not(If.type(...notCreatureTypes))] : []),
    ...(targetHas.length > 0 ? [If.has(targetHas)] : []),
  ];
}

/** The circumstances on which damage or advantage can depend. */
const CIRCUMSTANCES: readonly (readonly [string, (feet: number) => Requirement[]])[] = [
  ["the target is bloodied", () => [If.bloodied()]],
  [`${ACTOR} (?:is bloodied|(?:has|is at) half (?:of )?its hp or (?:fewer|less))`, () => [If.bloodied("self")]],
  [`the attack roll had advantage|${ACTOR} had advantage on the attack roll`, () => [If.advantage()]],
  [String.raw`the target is grappled by the [\w-]+`, () => [If.grappled()]],
  ["the target doesn't have all (?:of )?its hp", () => [If.is("wounded")]],
  [
    String.raw`${ACTOR} move[sd] (?:at least )?\d+\+? feet straight(?: towards?)? ?(?:it|the target|an? \w+)(?: immediately before the hit)?`,
    (feet) => [If.charged(feet)],
  ],
];
export const CIRCUMSTANCE = `(?:${CIRCUMSTANCES.map(([source]) => source).join("|")})`;

export function circumstanceIn(phrase: string): Requirement[] {
  const found = CIRCUMSTANCES.find(([source]) => new RegExp(`^(?:${source})$`).test(phrase));
  return found?.[1](Number(/\d+/.exec(phrase)?.[0])) ?? [];
}
