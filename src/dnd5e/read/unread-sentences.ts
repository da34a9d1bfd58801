import type { Message } from "../../engine/message.js";
import type { UnreadSentence } from "../../engine/model/profile.js";
import { withoutMarkup } from "./grammar/markup.js";
import type { Entry } from "./items/context.js";

function quoteIn({ values }: Message): string | undefined {
  const { text, why } = values ?? {};
  return typeof why === "object" && "key" in why ? quoteIn(why) : typeof text === "string" ? text : undefined;
}

export function unreadSentencesOf({ unread }: Entry): readonly UnreadSentence[] {
  const text = unread && quoteIn(unread);
  return text ? [{ text }] : [];
}

export interface MarkedText {
  readonly words: string;
  readonly unread: readonly { readonly start: number; readonly end: number }[];
}

export function markedTextOf(entry: Entry): MarkedText {
  const words = withoutMarkup(entry.item.description.value)
    .replace(/([.!?:])(?:\s*\.)+/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  const unread = unreadSentencesOf(entry).flatMap(({ text }) => {
    const start = words.toLowerCase().indexOf(text.toLowerCase().replace(/…$/, ""));
    return start < 0 ? [] : { start, end: start + text.length };
  });
  return { words, unread };
}
