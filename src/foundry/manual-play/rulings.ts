/** Telling the table what a reaction has made of a person's roll or card. */
import { ownFlags } from "../../dnd5e/perform/chat.js";
import { type Data, type HostMessage, valueAt } from "../../dnd5e/perform/documents.js";
import { type Message, message } from "../../engine/message.js";
import { localize, localizeAsHtml } from "../host/host.js";
import type { Session } from "../fight/controller.js";

type Ruling =
  "countered" | "blocked" | "disadvantage" | "redirected" | "misses" | "stillHits" | "halved" | "resisted" | "rescued";

/**
 * The GM gets the names and numbers. Whoever can see the card is told the outcome alone, and `changes` make the card
 * itself show it.
 */
export async function announceRuling(
  { controller: { notices, history, authorship } }: Session,
  card: HostMessage,
  ruling: Ruling,
  values: Message["values"],
  changes: Data = {},
): Promise<void> {
  notices.add("warning", message(`Table.byHand.${ruling}`, values));
  const before = Object.fromEntries(
    Object.keys(changes).map((path) => [path, valueAt(card.toObject(), path) ?? false]),
  );
  // A card that has been deleted needs no correction.
  const amend = async (data: Data): Promise<boolean> => {
    if (game.messages.has(card.id) && Object.keys(data).length > 0) await card.update(data);
    return true;
  };
  history.onUndo(message("Table.undoLabel.card"), () => amend(before));
  await amend(changes);
  const { whisper, blind } = card._source;
  await authorship.write([], () =>
    ChatMessage.create({
      content: `<p>${localizeAsHtml(message(`Table.ruling.${ruling}`))}</p>`,
      speaker: { alias: localize(message("Whisper.speaker")) },
      ...({ whisper, blind, flags: ownFlags() } as object),
    }),
  );
}
