/** Items that hold several abilities, each with a part of the text. */
import type { PlainText } from "../grammar/plain-text.js";
import { spanOf, stemsOf } from "../grammar/tokens.js";
import { costOf } from "./context.js";
import type { HostActivity, HostItem } from "./host-item.js";

export interface Section {
  readonly activity: HostActivity | undefined;
  /** It has no activity of its own, and costs what this one does. */
  readonly paidAs?: HostActivity;
  readonly text: PlainText;
  readonly name: string;
}

const TITLE = /(?:^|: )((?:\p{Lu}[\p{L}'-]+ ?){1,3})$/u;

/** The stems of each sentence. */
type Lines = readonly string[];

/** A dragon's breaths share an item, each under a heading. An importer keeps one activity, with the first save and damage. */
function byHeadings(candidates: readonly HostActivity[], text: PlainText, lines: Lines): Section[] | undefined {
  const { sentences, shown } = text;
  const offersOptions = /^\D* use 1 of the following \D*$/.test(lines[0] ?? "");
  const starts = sentences.flatMap((tokens, start) => {
    const activity = candidates.find(({ name }) => stemsOf(name).join(" ") === lines[start]);
    const name =
      activity?.name ?? (offersOptions && TITLE.exec(shown.slice(spanOf(tokens).start, spanOf(tokens).end))?.[1]);
    return name ? { activity, name, start } : [];
  });
  const firsts = [/\bdc\b/, /damage/].map((words) => lines.findIndex((line) => words.test(line)));
  if (starts.length < 2 || (offersOptions && (starts[0]?.start ?? 0) > 1)) return undefined;
  return starts.map(({ activity, name, start }, index) => {
    const end = starts[index + 1]?.start ?? Infinity;
    if (firsts.every((first) => start < first && first < end)) activity ??= candidates[0];
    const paidAs = activity ? undefined : candidates[0];
    return { activity, paidAs, name, text: { ...text, sentences: sentences.slice(start + 1, end) } };
  });
}

/** Lair actions share an item without headings, so each begins with the sentence that holds its save. */
function bySaves(
  item: HostItem,
  candidates: readonly HostActivity[],
  text: PlainText,
  lines: Lines,
): Section[] | undefined {
  const saves = candidates.filter((activity) => activity.type === "save" && costOf(activity) === "lair");
  const starts = lines.flatMap((line, index) => (/\bdc \d+ \S+ save\b/.test(line) ? [index] : []));
  if (saves.length < 2 || starts.length !== saves.length) return undefined;
  return saves.map((activity, index) => ({
    activity,
    name: activity.name || item.name,
    text: { ...text, sentences: text.sentences.slice(starts[index], starts[index + 1]) },
  }));
}

export function sectionsOf(item: HostItem, candidates: readonly HostActivity[], text: PlainText): Section[] {
  const lines = text.sentences.map((tokens) => tokens.map(({ word }) => word).join(" "));
  return (
    bySaves(item, candidates, text, lines) ??
    byHeadings(candidates, text, lines) ?? [{ activity: candidates[0], text, name: item.name }]
  );
}
