/** What the module itself writes into chat while it plays. */
import type { Data, SystemToken } from "./documents.js";
import { FLAG_SCOPE, host, isSystemSix } from "./host.js";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** They keep the module from reacting to its own roll as if a person had made it, and let undo delete the message. */
export function ownFlags(): Data {
  return { [FLAG_SCOPE]: { version: 1, own: true } };
}

/**
 * dnd5e's message configuration. The token speaks, as its actor may have several. `originId` is the usage card that a
 * roll belongs to.
 */
export function ownMessage(token: SystemToken, originId?: string, flavor?: string): { data: Data } {
  const flags = ownFlags();
  const data: Data = { speaker: host().ChatMessage.getSpeaker({ token, actor: token.actor }), flags };
  if (flavor !== undefined) data.flavor = escapeHtml(flavor);
  if (originId && isSystemSix()) data.system = { origin: originId };
  else if (originId) flags.dnd5e = { originatingMessage: originId };
  return { data };
}

/** Stands in for the usage card of an action that has no activity, and is seen by the same people. */
export async function announce(token: SystemToken, name: string): Promise<void> {
  const { ChatMessage, CONFIG } = host();
  const data = { ...ownMessage(token).data, content: `<p>${escapeHtml(name)}</p>` };
  await ChatMessage.create(data, { rollMode: CONFIG.Dice.BasicRoll.getMessageMode() });
}
