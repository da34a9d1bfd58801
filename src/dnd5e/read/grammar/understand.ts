/**
 * Reads the rules in a description by striking out the clauses that it knows. Whatever is left of a sentence and still
 * speaks of the rules is reported, so that a half-understood ability is never taken for an understood one.
 */
import { averageDamage } from "../items/rolls.js";
import { AIM_CLAUSES } from "./aim-clauses.js";
import { LIMIT_CLAUSES, SAVE_CLAUSES } from "./branch-clauses.js";
import {
  clause,
  countOfEffects,
  isBlank,
  newParsedAbility,
  type Clause,
  type ParsedAbility,
  type Sentence,
} from "./parsed-ability.js";
import { EFFECT_CLAUSES } from "./effect-clauses.js";
import { HARMLESS_CLAUSES } from "./harmless.js";
import { isForeign, sentencesOf, type PlainText } from "./plain-text.js";
import {
  costIn,
  narrowsTargets,
  restrictionOnUse,
  restrictionsIn,
  targetsIn,
  type Restriction,
} from "./restrictions.js";
import { ACTOR, CONDITION } from "./words.js";

/** Characters. It bounds the work that the patterns can do on one sentence. */
const MAX_SENTENCE_LENGTH = 400;

/** A sentence with one of these left in it depends on something unknown, so none of it may be applied. */
const PROVISO =
  /\b(?:if|unless|when|whenever|instead|while|until|each time|by 5 or more|can't be|immune)\b|^(?:success|trigger):/;
export const SAVE = /\bdc \d+ \S+ save\b/;
const ATTACK = /\b(?:melee|ranged) (?:weapon |spell )?attack(?: roll)?:/;
const FIRST_EFFECT = /\bfailure:|\bon a fail|<d\d+>|\bsave(?: against [\w ]+?)? or\b|\bregains?\b/;
const AFTERMATH = /curse|disease/;
const RULE_WORD = new RegExp(
  String.raw`<[di]\d+>|\b(?:${CONDITION}|damage|hp|ac|(?:dis)?advantage|speed|can't|saves?|attacks?|actions?|reactions?|di?es|cover|bonus|penalty|score|immun\w+|resistan\w+|exhaustion|heal\w*|spells?|casts?|moves?|teleports?|fl(?:y|ies|ung)|thrown|attaches|swallow\w*|engulfed|control|possessed|obeys|transported|obscured|darkness|difficult|concentration|rolls?|summons?|turns?|automatically|knocked|dazed|slowed|asleep|bleed\w*|regains?|pushed|pulled|disarm\w*|drops?)\b`,
);

/** When a trait takes effect. Its plugin deals with that. */
const TIMING_CLAUSES: readonly Clause[] = [
  String.raw`^when ${ACTOR} dies|explodes when it dies|(?:^(?:if|when) a creature )?\bstarts its turn\b|^at the (?:start|end) of each of (?:its|${ACTOR}'s) turns(?=, each creature)`,
  String.raw`(?:unless|while|provided) ${ACTOR} (?:is|has the|doesn't have the) incapacitated(?: condition)?`,
  String.raw`\bif ${ACTOR} isn't incapacitated`,
  String.raw`(?:touches ${ACTOR} or )?hits (?:it|${ACTOR}) with a melee attack(?: roll)?(?: while within 5 feet of it)?`,
].map((source) => clause(source, ({ parsed, text }) => (parsed.timing ??= text)));

const MOVEMENT_CLAUSE = clause(
  String.raw`^${ACTOR} (?:can then|then) (?:fly|move)s? up to (half )?its (flying |fly )?speed`,
  ({ parsed }, [half, flying]) => (parsed.movement = { share: half ? 0.5 : 1, mode: flying ? "fly" : "walk" }),
);

const ACTION_CLAUSES = [
  ...HARMLESS_CLAUSES,
  ...LIMIT_CLAUSES,
  ...AIM_CLAUSES,
  ...SAVE_CLAUSES,
  MOVEMENT_CLAUSE,
  ...EFFECT_CLAUSES,
];
const TRAIT_CLAUSES = [...TIMING_CLAUSES, ...ACTION_CLAUSES];

export function speaksOfRules(text: string): boolean {
  return RULE_WORD.test(text);
}

/** What the clauses leave of the words, and what they would do to the draft. */
function strike(words: string, sentence: Sentence, clauses: readonly Clause[]): { rest: string; apply: () => void } {
  const found: (() => void)[] = [];
  let rest = words;
  for (const { pattern, only, apply } of words.length > MAX_SENTENCE_LENGTH ? [] : clauses) {
    // Most patterns do not occur, and a search is much quicker than a replacement.
    if (rest.search(pattern) < 0) continue;
    rest = rest.replace(pattern, (match, ...captures: unknown[]) => {
      const groups = captures.slice(0, -2).map((capture) => (capture as string | undefined) ?? "");
      if (only && !only(sentence, groups)) return match;
      if (apply) found.push(() => apply(sentence, groups));
      return "";
    });
    if (rest === "") break;
  }
  return { rest, apply: () => found.forEach((each) => each()) };
}

function countEffects({ outcomes }: ParsedAbility): number {
  return outcomes.reduce((sum, outcome) => sum + countOfEffects(outcome), 0);
}

function addsAnEffect(sentence: Sentence, clauses: readonly Clause[]): boolean {
  const parsed = structuredClone(sentence.parsed);
  strike(sentence.text, { ...sentence, parsed }, clauses).apply();
  return countEffects(parsed) > countEffects(sentence.parsed);
}

/** The text of an attack may leave the hit to the data, and begin with a rider. */
function firstEffectOf({ attack }: Sentence): RegExp {
  return attack ? /\bhit:|<d\d+>|^(?:if )?the target\b|^on a hit/ : FIRST_EFFECT;
}

/** Up to its first effect a text says when, and on whom, the ability can be used. */
function restrictionInOpening(sentence: Sentence, clauses: readonly Clause[]): Restriction | undefined {
  const { text } = sentence;
  const [opening = ""] = text.split(firstEffectOf(sentence));
  const restriction = restrictionOnUse(strike(opening, sentence, clauses).rest, text);
  if (restriction || !narrowsTargets(strike(targetsIn(opening), sentence, clauses).rest)) return restriction;
  return { kind: "requirement", over: "use", sentence: text };
}

/** The data holds an attack's full damage, of which the text allows less in a case that was not read. */
function weakensAttack({ attack, text, damages }: Sentence, rest: string): boolean {
  const [usual, other] = [/<d(\d+)>/.exec(text), /\bor <d(\d+)>/.exec(text)].map((found) =>
    averageDamage(damages[Number(found?.[1])]?.parts),
  );
  return attack && /\b(?:if|when|while)\b/.test(rest) && Boolean(other && usual && other < usual);
}

/** Returns whether the sentence was applied. After one that was not, any further effect may depend on that one. */
function readSentence(sentence: Sentence, clauses: readonly Clause[], inDoubt: boolean): boolean {
  const { parsed, text } = sentence;
  const { rest, apply } = strike(text, sentence, clauses);
  const skipped =
    text.length > MAX_SENTENCE_LENGTH ||
    PROVISO.test(rest) ||
    isForeign(text) ||
    (inDoubt && addsAnEffect(sentence, clauses));
  if (!skipped) apply();
  else if (weakensAttack(sentence, rest))
    parsed.restrictions.push({ kind: "requirement", over: "use", sentence: text });
  parsed.restrictions.push(...restrictionsIn(skipped ? text : rest, text));
  // "The poisoned target" only names the target.
  const unnamed = rest.replace(new RegExp(`\\b${CONDITION} (?:target|creature)`, "g"), "");
  if (skipped || speaksOfRules(unnamed)) parsed.unread.push(text);
  return !skipped;
}

/** `name` is the creature's. */
export function understand(
  { text, damages }: PlainText,
  kind: "attack" | "action" | "trait",
  name: string,
): ParsedAbility {
  const parsed = newParsedAbility();
  if (isForeign(text)) return parsed;
  const clauses = kind === "trait" ? TRAIT_CLAUSES : ACTION_CLAUSES;
  let [opening, inDoubt, second] = [true, false, false];
  // A save that comes with a rest is of no concern, and neither is what follows from it.
  for (const words of sentencesOf(text.replace(/whenever the \w+ target finishes a long rest.*/, ""))) {
    const sentence = { parsed, text: words, damages, attack: kind === "attack" };
    const restriction = (opening ? restrictionInOpening(sentence, clauses) : undefined) ?? costIn(words, name);
    if (restriction) {
      parsed.restrictions.push(restriction);
      parsed.unread.push(words);
    }
    // What follows a second save or attack belongs to that one, unless it holds the whole ability back.
    second ||= (parsed.save !== undefined && SAVE.test(words)) || (!opening && ATTACK.test(words));
    if (second) {
      parsed.unread.push(words);
      parsed.restrictions.push(...restrictionsIn(strike(words, sentence, clauses).rest, words));
    } else if (restriction?.kind !== "cost" && !readSentence(sentence, clauses, inDoubt))
      inDoubt ||= !opening || firstEffectOf(sentence).test(words);
    opening &&= !firstEffectOf(sentence).test(words);
  }
  const idleSave = parsed.save && parsed.outcomes.every((outcome) => !outcome.saved || isBlank(outcome));
  if (idleSave && !AFTERMATH.test(text)) {
    parsed.unread.push(...sentencesOf(text).filter((words) => SAVE.test(words) && /\bor (?:be|become)\b/.test(words)));
  }
  parsed.silentOnDamage = (text.match(/<d\d+>/g)?.length ?? 0) <= (parsed.base ? 1 : 0);
  return parsed;
}
