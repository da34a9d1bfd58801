/** What the module itself writes into chat while it plays. */
import type { Data, SystemToken } from "./documents.js";
import { FLAG_SCOPE, host, isSystemSix, applyMessageMode, isFoundryFourteen } from "./host.js";

/** What an inline roll, a link to a document or a web address cannot do without. */
const ENRICHED = /\[|:(?=\/\/)|(?<=www)\./gi;

/**
 * For the text of an element, not for an attribute. Foundry enriches each text node after parsing, when character
 * references are already resolved, so what it looks for is split over several nodes.
 */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(ENRICHED, "<span>$&</span>");
}

/** dnd5e puts an item's name into a roll's flavor as it stands. This is the flavor to use if that is not safe. */
export function flavorInPlaceOf(itemName: string): string | undefined {
  return itemName.includes("<") || itemName.search(ENRICHED) >= 0 ? itemName : undefined;
}

/** They keep the module from reacting to its own roll as if a person had made it, and let undo delete the message. */
export function ownFlags(): Data {
  return { [FLAG_SCOPE]: { version: 1, own: true } };
}

export interface Posting {
  /** Nothing is posted, as even a private roll leaves the players a blank card. */
  readonly secret?: boolean;
  /** The usage card that a roll belongs to. */
  readonly cardId?: string;
  readonly flavor?: string;
}

export type MessageConfig = { data: Data; create?: false; rollMode?: string };

/** dnd5e's message configuration. The token speaks, as its actor may have several. */
export function ownMessage(token: SystemToken, { secret, cardId, flavor }: Posting = {}): MessageConfig {
  const { ChatMessage } = host();
  const flags = ownFlags();
  const data: Data = { speaker: ChatMessage.getSpeaker({ token, actor: token.actor }), flags };
  if (flavor !== undefined) data.flavor = escapeHtml(flavor);
  if (cardId && isSystemSix()) data.system = { origin: cardId };
  else if (cardId) flags.dnd5e = { originatingMessage: cardId };
  // The mode is for a module that posts the message all the same.
  return secret ? { data, create: false, rollMode: isFoundryFourteen() ? "gm" : "gmroll" } : { data };
}

/** Stands in for the usage card of an action that has no activity, and is seen by the same people. */
export async function announce(name: string, { data, create }: MessageConfig): Promise<void> {
  if (create === false) return;
  const card = { ...data, content: `<p>${escapeHtml(name)}</p>` };
  applyMessageMode(card);
  await host().ChatMessage.create(card);
}
