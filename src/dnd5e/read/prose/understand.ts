/**
 * Reads the rules in a description by striking out the clauses that it knows. Whatever is left of a sentence and still
 * speaks of the rules is reported, so that a half-understood ability is never taken for an understood one.
 */
import { AIM_CLAUSES } from "./aim-clauses.js";
import { LIMIT_CLAUSES, SAVE_CLAUSES } from "./branch-clauses.js";
import { clause, isBlank, newDraft, type Clause, type Draft, type Sentence } from "./draft.js";
import { EFFECT_CLAUSES } from "./effect-clauses.js";
import { HARMLESS_CLAUSES } from "./harmless.js";
import { isForeign, sentencesOf, type PlainText } from "./plain-text.js";
import { ACTOR, CONDITION } from "./words.js";

/** Characters. It bounds the work that the patterns can do on one sentence. */
const MAX_SENTENCE_LENGTH = 400;

/** A sentence with one of these left in it depends on something unknown, so none of it may be applied. */
const PROVISO =
  /\b(?:if|unless|when|whenever|instead|while|until|each time|by 5 or more|can't be|immune)\b|^(?:success|trigger):/;
export const SAVE = /\bdc \d+ \S+ save\b/;
const AFTERMATH = /curse|disease/;
const RULE_WORD = new RegExp(
  String.raw`<[di]\d+>|\b(?:${CONDITION}|damage|hp|ac|(?:dis)?advantage|speed|can't|saves?|attacks?|actions?|reactions?|di?es|cover|bonus|penalty|score|immun\w+|resistan\w+|exhaustion|heal\w*|spells?|casts?|moves?|teleports?|fl(?:y|ies|ung)|thrown|attaches|swallow\w*|engulfed|control|possessed|obeys|transported|obscured|darkness|difficult|concentration|rolls?|summons?|turns?|automatically|knocked|dazed|slowed|asleep|bleed\w*|regains?|pushed|pulled|disarm\w*|drops?)\b`,
);

/** When a trait takes effect. Its plugin deals with that. */
const TIMING_CLAUSES: readonly Clause[] = [
  String.raw`^when ${ACTOR} dies|explodes when it dies|(?:^(?:if|when) a creature )?\bstarts its turn\b|^at the (?:start|end) of each of (?:its|${ACTOR}'s) turns(?=, each creature)`,
  String.raw`(?:unless|while|provided) ${ACTOR} (?:is|has the|doesn't have the) incapacitated(?: condition)?`,
  String.raw`\bif ${ACTOR} isn't incapacitated`,
  String.raw`hits (?:it|${ACTOR}) with a melee attack(?: roll)?(?: while within 5 feet of it)?`,
].map((source) => clause(source));

const MOVEMENT_CLAUSE = clause(
  String.raw`^${ACTOR} (?:can then|then) (?:fly|move)s? up to (half )?its (flying |fly )?speed`,
  ({ draft }, [half, flying]) => (draft.movement = { share: half ? 0.5 : 1, mode: flying ? "fly" : "walk" }),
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

function readSentence(sentence: Sentence, clauses: readonly Clause[]): boolean {
  if (sentence.text.length > MAX_SENTENCE_LENGTH) return false;
  const found: (() => void)[] = [];
  let rest = sentence.text;
  for (const { pattern, only, apply } of clauses) {
    // Most patterns do not occur, and a search is much quicker than a replacement.
    if (rest.search(pattern) < 0) continue;
    rest = rest.replace(pattern, (words, ...captures: unknown[]) => {
      const groups = captures.slice(0, -2).map((capture) => (capture as string | undefined) ?? "");
      if (only && !only(sentence, groups)) return words;
      if (apply) found.push(() => apply(sentence, groups));
      return "";
    });
    if (rest === "") break;
  }
  if (PROVISO.test(rest) || isForeign(sentence.text)) return false;
  for (const apply of found) apply();
  // "The poisoned target" only names the target.
  return !speaksOfRules(rest.replace(new RegExp(`\\b${CONDITION} (?:target|creature)`, "g"), ""));
}

export function understand({ text, damages }: PlainText, kind: "attack" | "action" | "trait"): Draft {
  const draft = newDraft();
  if (isForeign(text)) return draft;
  const clauses = kind === "trait" ? TRAIT_CLAUSES : ACTION_CLAUSES;
  // A save that comes with a rest is of no concern, and neither is what follows from it.
  for (const words of sentencesOf(text.replace(/whenever the \w+ target finishes a long rest.*/, ""))) {
    const anotherSave = draft.save !== undefined && SAVE.test(words);
    if (anotherSave || !readSentence({ draft, text: words, damages, attack: kind === "attack" }, clauses)) {
      draft.unread.push(words);
    }
    // What follows a second save belongs to that one.
    if (anotherSave) break;
  }
  const idleSave = draft.save && draft.outcomes.every((outcome) => !outcome.saved || isBlank(outcome));
  if (idleSave && !AFTERMATH.test(text)) {
    draft.unread.push(...sentencesOf(text).filter((words) => SAVE.test(words) && /\bor (?:be|become)\b/.test(words)));
  }
  draft.silentOnDamage = (text.match(/<d\d+>/g)?.length ?? 0) <= (draft.base ? 1 : 0);
  return draft;
}
