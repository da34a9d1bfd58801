/** Items that hold several abilities, each with an activity and a part of the text. */
import type { PlainText } from "../grammar/plain-text.js";
import { type Sentence, spanOf, stemsOf } from "../grammar/tokens.js";
import { costOf } from "./context.js";
import type { HostActivity, HostItem } from "./host-item.js";

export interface Section {
  readonly activity: HostActivity | undefined;
  /** It has no activity of its own, and costs what this one does. */
  readonly paidAs?: HostActivity;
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

const TITLE = /(?:^|: )((?:\p{Lu}[\p{L}'-]+ ?){1,3})$/u;

/** Options under headings, where the data has one activity. It holds the first save and the first damage. */
function byOptions([activity]: readonly HostActivity[], text: PlainText): Section[] | undefined {
  const { sentences, shown } = text;
  if (!/^\D* use 1 of the following \D*$/.test(wordsOf(sentences[0] ?? []))) return undefined;
  const starts = sentences.flatMap((tokens, start) => {
    const name = TITLE.exec(shown.slice(spanOf(tokens).start, spanOf(tokens).end))?.[1];
    return name ? { name, start } : [];
  });
  const firsts = [/\bdc\b/, /damage/].map((words) => sentences.findIndex((tokens) => words.test(wordsOf(tokens))));
  if (starts.length < 2 || (starts[0]?.start ?? 0) > 1) return undefined;
  return starts.map(({ name, start }, index) => {
    const end = starts[index + 1]?.start ?? Infinity;
    const own = firsts.every((first) => start < first && first < end)
      ? { activity }
      : { activity: undefined, paidAs: activity };
    return { ...own, name, text: { ...text, sentences: sentences.slice(start + 1, end) } };
  });
}

export function sectionsOf(item: HostItem, candidates: readonly HostActivity[], text: PlainText): Section[] {
  return (
    bySaves(item, candidates, text) ??
    byHeadings(candidates, text) ??
    byOptions(candidates, text) ?? [{ activity: candidates[0], text, name: item.name }]
  );
}
