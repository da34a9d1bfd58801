/** What the GM is shown of an item's text. Spells and characters' items are not read by the grammar, and have no marks. */
import type { Message } from "../../engine/message.js";
import type { UnreadSentence } from "../../engine/model/profile.js";
import { withoutMarkup } from "./grammar/markup.js";
import type { Entry, MarkedText } from "./items/context.js";
import { isMultiattack } from "./items/items.js";

function quoteIn({ values }: Message): string | undefined {
  const { text, why } = values ?? {};
  return typeof why === "object" && "key" in why ? quoteIn(why) : typeof text === "string" ? text : undefined;
}

export function unreadSentencesOf({ item, unread, text }: Entry): readonly UnreadSentence[] {
  if (!unread) return [];
  const quote = quoteIn(unread);
  const sentences = text?.sentences.length ? text.sentences : quote ? [{ text: quote }] : [];
  return isMultiattack(item) ? sentences.map(({ text }) => ({ text, withRoutine: true })) : sentences;
}

export function markedTextOf({ item, text }: Entry): MarkedText {
  if (text) return text;
  const words = withoutMarkup(item.description.value)
    .replace(/([.!?:])(?:\s*\.)+/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  return { words, unread: [], sentences: [] };
}
