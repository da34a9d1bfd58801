import { element, parseHtml } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import type { ChatMessage } from "../../host/documents/chat-message.js";
import { enrich } from "../../host/enrichment.js";
import type { Roll } from "../../host/rolls/roll.js";
import { text } from "../texts.js";

function rollOf({ formula, total, dice }: Roll): HTMLElement {
  const thrown = dice.flatMap(({ results }) => results.map(({ result }) => result)).join(", ");
  const parts = [element("span.dice-formula", {}, formula), element("strong.dice-total", {}, String(total))];
  return element("div.dice-roll", { title: thrown }, ...parts);
}

function entryOf(message: ChatMessage): HTMLElement {
  if (message.showsAsBlank) return element("li.chat-message.whisper", { "data-message-id": message.id }, "???");
  const isWhisper = message.whisper.length > 0;
  return element(
    `li.chat-message${isWhisper ? ".whisper" : ""}`,
    { "data-message-id": message.id },
    element(
      "header.message-header",
      {},
      element("h4.message-sender", {}, message.speaker.alias ?? message.author?.name),
      element("span.flavor-text", {}, parseHtml(enrich(message.flavor)), isWhisper && text("whisper")),
    ),
    element("div.message-content", {}, parseHtml(enrich(message.content)), ...message.rolls.map(rollOf)),
  );
}

export function showChatLog(client: Client): void {
  const log = document.querySelector<HTMLElement>("#chat-log")!;
  const shown = ({ id }: ChatMessage): Element | null => log.querySelector(`[data-message-id="${id}"]`);
  const append = (message: ChatMessage): void => {
    if (!message.visible && !message.showsAsBlank) return;
    log.append(entryOf(message));
    log.scrollTop = log.scrollHeight;
  };
  log.dataset.empty = text("chatEmpty");
  client.collection("ChatMessage").contents.forEach(append);
  client.hooks.on("createChatMessage", append);
  client.hooks.on("updateChatMessage", (message: ChatMessage) => shown(message)?.replaceWith(entryOf(message)));
  client.hooks.on("deleteChatMessage", (message: ChatMessage) => shown(message)?.remove());
}
