/** Tells a trait that has no bearing on a fight, though it uses some of a fight's words. */
import { FIGHT_WORDS } from "./lexicon.js";
import type { Sentence } from "./tokens.js";

/** It comes about only after hours or miles, or takes longer than a fight to do. */
const LATER =
  /\b(?:in|after|every|each|spend|take|with) (?:at least )?(?:\d+ |#dice |a )?(?:hour|day|week)|(?:spend|with) (?:at least )?\d+ minute|(?:hour|day|week) later|\d+ consecutive hour|finish a long rest/;
/** Checks that no plan rolls. */
const TALK = /\b(?:cha|int|insight|survival|animal handling|sleight of hand)\b.* check/;

const HARMLESS = /^(?:trait|lose|create)$/;
const HARMLESS_LATER = /^(?:#dice|spell|die|destroyed|killed|slain|hp|regain|exhaustion|space|control|reduced?)$/;
const HARMLESS_IN_TALK = /advantage$/;

/** `hasTopic`: the trait says what it is about, such as speech or travel. */
export function isBeyondTheFight(unread: readonly Sentence[], hasTopic: boolean): boolean {
  const texts = unread.map((tokens) => tokens.map(({ word }) => word).join(" "));
  const isLater = texts.some((text) => LATER.test(text));
  const isHarmless = (text: string, word: string): boolean =>
    !FIGHT_WORDS.has(word) ||
    HARMLESS.test(word) ||
    (isLater && HARMLESS_LATER.test(word)) ||
    (TALK.test(text) && HARMLESS_IN_TALK.test(word));
  return (hasTopic || isLater) && texts.every((text) => text.split(" ").every((word) => isHarmless(text, word)));
}
