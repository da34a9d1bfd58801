/** Items that hold several abilities, each with an activity and a part of the text. */
import type { PlainText } from "../grammar/plain-text.js";
import { type Sentence, stemsOf } from "../grammar/tokens.js";
import { costOf } from "./context.js";
import type { HostActivity, HostItem } from "./host-item.js";

export interface Section {
  readonly activity: HostActivity | undefined;
  readonly text: PlainText;
  readonly name: string;
}

const wordsOf = (tokens: Sentence): string => tokens.map(({ word }) => word).join(" ");

/** A dragon's breaths share an item, and each has a paragraph that starts with the name of its activity. */
function byHeadings(candidates: readonly HostActivity[], text: PlainText): Section[] | undefined {
  const headings = text.sentences.map(wordsOf);
  const starts = candidates
    .map((activity) => ({ activity, start: headings.indexOf(stemsOf(activity.name).join(" ")) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  if (starts.length < 2) return undefined;
  return starts.map(({ activity, start }, index) => ({
    activity,
    name: activity.name,
    text: { ...text, sentences: text.sentences.slice(start + 1, starts[index + 1]?.start) },
  }));
}

/** Lair actions share an item without headings, so each begins with the sentence that holds its save. */
function bySaves(item: HostItem, candidates: readonly HostActivity[], text: PlainText): Section[] | undefined {
  const saves = candidates.filter((activity) => activity.type === "save" && costOf(activity) === "lair");
  const starts = text.sentences.flatMap((tokens, index) =>
    /\bdc \d+ \S+ save\b/.test(wordsOf(tokens)) ? [index] : [],
  );
  if (saves.length < 2 || starts.length !== saves.length) return undefined;
  return saves.map((activity, index) => ({
    activity,
    name: activity.name || item.name,
    text: { ...text, sentences: text.sentences.slice(starts[index], starts[index + 1]) },
  }));
}

export function sectionsOf(item: HostItem, candidates: readonly HostActivity[], text: PlainText): Section[] {
  return (
    bySaves(item, candidates, text) ??
    byHeadings(candidates, text) ?? [{ activity: candidates[0], text, name: item.name }]
  );
}
