/** When a description is believed, and what the GM is told when it is not. */
import { message, type Message } from "../../../engine/message.js";
import type { Context } from "./context.js";
import type { HostItem } from "./host-item.js";
import { isBlank, newParsedAbility, type ParsedAbility } from "../grammar/parsed-ability.js";
import { isForeign, quote, type PlainText } from "../grammar/plain-text.js";
import { speaksOfRules, understand } from "../grammar/understand.js";
import { conditionsIn } from "../grammar/words.js";

/** Characters of a sentence that are shown. */
const QUOTE_LENGTH = 160;

/** The grammar is that of stat blocks. A character's items are written for a player, and are read from their data. */
export function draftOf(text: PlainText, kind: "attack" | "action" | "trait", { block }: Context): ParsedAbility {
  return block.character ? newParsedAbility() : understand(text, kind, block.name);
}

/** The text says nothing about saves or conditions, so the activities and their effects are all there is. */
export function reliesOnData({ text }: PlainText, parsed: ParsedAbility, { block }: Context): boolean {
  if (block.character || isForeign(text)) return true;
  const told = parsed.outcomes.some((outcome) => {
    // The plain damage of a feature is the data's own, while anything added to an attack is news.
    const plain = !parsed.base && Object.keys(outcome.when).length === 0;
    return outcome.spares !== undefined || !isBlank(plain ? { ...outcome, damage: undefined } : outcome);
  });
  return !told && parsed.unread.length === 0 && conditionsIn(text).length === 0 && !text.includes(" save");
}

export function quoted(sentence: string, text: PlainText): string {
  const words = quote(sentence, text);
  return words.length > QUOTE_LENGTH ? `${words.slice(0, QUOTE_LENGTH)}…` : words;
}

export function unreadSentence(sentence: string, text: PlainText): Message {
  return message("Reading.sentence", { text: quoted(sentence, text) });
}

function isOrdinaryGear({ type, properties, activities }: HostItem): boolean {
  return type === "weapon" ? !properties.includes("mgc") : activities.every((activity) => activity.type === "heal");
}

export function doubtAbout(
  item: HostItem,
  text: PlainText,
  parsed: ParsedAbility,
  { block }: Context,
): Message | undefined {
  if (block.character && isOrdinaryGear(item)) return undefined;
  if (isForeign(text.text)) return message("Reading.foreign");
  if (block.character) return speaksOfRules(text.text) ? message("Reading.dataOnly") : undefined;
  return parsed.unread[0] === undefined ? undefined : unreadSentence(parsed.unread[0], text);
}
