/** When a description is believed, and what the GM is told when it is not. */
import { message, type Message } from "../../../engine/message.js";
import { FIGHT_WORDS } from "../grammar/lexicon.js";
import { countOfDeeds, type Draft } from "../grammar/parsed-ability.js";
import { isForeign, type PlainText } from "../grammar/plain-text.js";
import { understand, type Understanding } from "../grammar/understand.js";
import type { Context, MarkedText } from "./context.js";
import type { HostItem } from "./host-item.js";

/** Characters of a sentence that are shown. */
const QUOTE_LENGTH = 160;

/** The grammar is that of English stat blocks. A character's items are written for a player, and are read from their data. */
export function isReadByText({ text }: PlainText, { block }: Context): boolean {
  return !block.character && /\p{L}/u.test(text) && !isForeign(text);
}

export function draftOf(item: HostItem, text: PlainText, kind: Draft["kind"], context: Context): Understanding {
  return understand(isReadByText(text, context) ? text : { ...text, sentences: [] }, item, kind, context);
}

/** The text says nothing about what happens beyond an attack's hit, so the activities and their effects are all there is. */
export function reliesOnData({ abilities, unread, extras }: Understanding): boolean {
  const told = abilities.some((ability) => ability.save ?? countOfDeeds({ ...ability, base: undefined }) > 0);
  return !told && unread.length + extras.length === 0;
}

export function speaksOfRules({ sentences }: PlainText): boolean {
  return sentences.some((tokens) => tokens.some(({ word }) => FIGHT_WORDS.has(word)));
}

export function quoted(words: string): string {
  return words.length > QUOTE_LENGTH ? `${words.slice(0, QUOTE_LENGTH)}…` : words;
}

export function unreadSentence(words: string): Message {
  return message("Reading.sentence", { text: quoted(words) });
}

export function markedText({ shown }: Pick<PlainText, "shown">, unread: Understanding["unread"]): MarkedText {
  return {
    words: shown,
    unread: unread.map(({ words }) => words),
    sentences: unread.map(({ sentence: { start, end }, when }) => ({
      text: shown.slice(start, end),
      ...(when && { when }),
    })),
  };
}

function isOrdinaryGear({ type, properties, activities }: HostItem): boolean {
  return type === "weapon" ? !properties.includes("mgc") : activities.every((activity) => activity.type === "heal");
}

export function doubtAbout(
  item: HostItem,
  text: PlainText,
  unread: Understanding["unread"],
  { block }: Context,
): Message | undefined {
  if (block.character && isOrdinaryGear(item)) return undefined;
  if (isForeign(text.text)) return message("Reading.foreign");
  if (block.character) return speaksOfRules(text) ? message("Reading.dataOnly") : undefined;
  const [first] = markedText(text, unread).sentences;
  return first && unreadSentence(first.text);
}
