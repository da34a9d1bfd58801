/** Reads a Multiattack. Whatever cannot be read is reported, and leaves one attack unless it could only have added. */
import { message, type Message } from "../../../engine/message.js";
import type { Action, Routine } from "../../../engine/model/action.js";
import type { EffectRules } from "../../../engine/model/effect.js";
import { valueAt } from "../fields.js";
import { Chart } from "../grammar/chart.js";
import { textOf } from "../grammar/enrichers.js";
import { namesOf } from "../grammar/names.js";
import { wordSet } from "../grammar/phrase.js";
import { grammar } from "../grammar/phrases/index.js";
import { isForeign, type PlainText } from "../grammar/plain-text.js";
import { type Sentence, spanOf } from "../grammar/tokens.js";
import { MAX_SENTENCE_TOKENS, type UnreadSentence } from "../grammar/understand.js";
import type { ActionsOf } from "../items/chosen.js";
import type { Context, Entry } from "../items/context.js";
import { markedText, unreadSentence } from "../items/doubts.js";
import type { HostItem } from "../items/host-item.js";
import { declined, inEnglish } from "./german.js";
import { MAX_ATTACKS, MAX_MULTIATTACK_LENGTH, MAX_ROUTINES } from "./limits.js";
import type { Count } from "./phrases.js";
import { readRider } from "./riders.js";
import { withRolledCount } from "./rolled.js";
import { applyRule, type Progress, routineOf } from "./slots.js";

/** Unread words with one of these may take something from the attacks before them. */
const LIMITS = wordSet("can't only must no not never but unless disadvantage nicht nur kein keine");
const ADDITIONS = wordSet("and or plus then");

export interface Multiattack extends Pick<Entry, "text" | "unread"> {
  readonly routines: readonly Routine[];
  /** Variants of actions that exist only inside a routine. */
  readonly actions: readonly Action[];
  readonly traits?: readonly EffectRules[];
  /** It names a spell that the creature does not have, and that option is left out. */
  readonly lacksSpell?: boolean;
}

function headsOf({ items, actor }: Context): number | undefined {
  const said = items.map((item) =>
    /heads/i.test(item.description.value) ? textOf(item, actor.live).sentences.flat() : [],
  );
  const counts = said.flatMap((tokens) =>
    tokens.filter((_, at) => tokens[at - 1]?.word === "have" && tokens[at + 1]?.word === "head"),
  );
  return counts.map(({ word }) => Number(word)).find(Boolean);
}

function numberOf(count: Count, context: Context, roll: (dice: string) => number): number | undefined {
  if (typeof count === "number") return count;
  if (typeof count === "object") return roll(count.dice);
  if (count === "heads") return headsOf(context);
  return Math.floor(Number(valueAt(context.actor.live, "flags.dnd5e.summon.level")) / 2) || undefined;
}

function readWith(
  item: HostItem,
  text: PlainText,
  actionsOf: ActionsOf,
  context: Context,
  roll: (dice: string) => number,
): Multiattack {
  const foreign = isForeign(text.text);
  const names = foreign ? declined(namesOf(context)) : namesOf(context);
  const charts = text.sentences.map(
    (tokens) =>
      new Chart(grammar(), tokens.length > MAX_SENTENCE_TOKENS ? [] : foreign ? inEnglish(tokens) : tokens, names),
  );
  const facts = { actionsOf, numberOf: (count: Count) => numberOf(count, context, roll) };
  const progress: Progress = { sequences: [], variants: [] };
  const unread: UnreadSentence[] = [];
  const traits: EffectRules[] = [];
  const whole = (chart: Chart): ReturnType<typeof chart.matches<"multiattack">>[number] | undefined =>
    chart.matches("multiattack", 0).find(({ end }) => end === chart.tokens.length);
  const marked = (): Pick<Multiattack, "text"> => (foreign ? {} : { text: markedText(text, unread) });
  const firstUnread = (): Message | undefined => {
    const [first] = markedText(text, unread).sentences;
    return first && unreadSentence(first.text);
  };
  const oneAttack = (why?: Message): Multiattack => ({
    routines: [],
    actions: [],
    unread: message("Reading.oneAttack", {
      why: why ?? (foreign ? message("Reading.notEnglish") : firstUnread()) ?? message("Reading.noAttackNamed"),
    }),
    ...marked(),
  });
  let lacksSpell = false;
  for (let index = 0; index < charts.length; index++) {
    const [chart, sentence] = [charts[index] as Chart, text.sentences[index] as Sentence];
    const { tokens } = chart;
    const rule = whole(chart)?.value;
    const hits =
      rule || foreign
        ? undefined
        : chart
            .matches("hits", 0)
            .toSorted((a, b) => b.end - a.end)
            .find(({ end }) => tokens[end]?.pause);
    if (hits && progress.sequences.length > 0) {
      const next = charts.findIndex((other, at) => at > index && whole(other));
      const sentences = [tokens.slice(hits.end), ...text.sentences.slice(index + 1, next < 0 ? undefined : next)];
      const rider = readRider(item, hits.value, { ...text, sentences }, actionsOf, context);
      if (rider.modifiers.length > 0)
        traits.push({ id: `${item.identifier}-${traits.length}`, name: item.name, modifiers: rider.modifiers });
      const opening = spanOf(sentence);
      unread.push(
        ...rider.unread.map((each) =>
          each.sentence.start < opening.end ? { ...each, sentence: { ...each.sentence, start: opening.start } } : each,
        ),
      );
      index += sentences.length - 1;
    } else if (!rule || !applyRule(rule, progress, facts)) {
      const part = rule
        ? undefined
        : chart
            .matches("multiattack", 0)
            .toSorted((a, b) => b.end - a.end)
            .find(({ end }) => ADDITIONS.has(tokens[end]?.word ?? ""));
      const rest = tokens.slice(part?.end ?? 0);
      // What follows from hits can only add to them.
      const isRider = tokens[0]?.word === "if" && tokens.some(({ word }) => word === "hit");
      const mayLimit = tokens.length === 0 || (!isRider && rest.some(({ word }) => LIMITS.has(word)));
      unread.push({ sentence: spanOf(sentence), words: spanOf(rest.length > 0 ? rest : sentence) });
      if (mayLimit || (part && !applyRule(part.value, progress, facts)) || progress.sequences.length === 0)
        return oneAttack();
    }
    lacksSpell ||= JSON.stringify(rule ?? "").includes("#missing");
    const longest = Math.max(0, ...progress.sequences.map((slots) => slots.reduce((sum, { count }) => sum + count, 0)));
    if (progress.sequences.length > MAX_ROUTINES || longest > MAX_ATTACKS)
      return oneAttack(message("Reading.tooManyAttacks", { attacks: MAX_ATTACKS, routines: MAX_ROUTINES }));
  }
  const routines = progress.sequences
    .map((slots) => routineOf(slots, progress.targets))
    .filter(({ slots }) => slots.length > 0);
  const distinct = [...new Map(routines.map((routine) => [JSON.stringify(routine), routine])).values()];
  if (distinct.length === 0) return oneAttack();
  return { routines: distinct, actions: progress.variants, traits, unread: firstUnread(), lacksSpell, ...marked() };
}

export function readMultiattack(item: HostItem, text: PlainText, actionsOf: ActionsOf, context: Context): Multiattack {
  if (text.text.length > MAX_MULTIATTACK_LENGTH) {
    const why = message("Reading.tooLong", { limit: MAX_MULTIATTACK_LENGTH });
    return { routines: [], actions: [], unread: message("Reading.oneAttack", { why }) };
  }
  return withRolledCount(item, actionsOf(), (roll) => readWith(item, text, actionsOf, context, roll));
}
