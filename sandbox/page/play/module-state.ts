/** What a person at a real table would see of the module's answers, read from its flags. */
import type { Combat } from "../../host/documents/combat.js";
import type { ChatMessage } from "../../host/documents/chat-message.js";
import { MODULE_ID } from "../../setup/table-spec.js";

export function isCountered(card: ChatMessage): boolean {
  return card.getFlag(MODULE_ID, "countered") === true;
}

/** Something that a person has done may yet draw a reaction. */
export function isAnswering(combat: Combat | null): boolean {
  const json = combat?.getFlag(MODULE_ID, "record.json");
  try {
    return (JSON.parse(String(json)) as { waiting: unknown[] }).waiting.length > 0;
  } catch {
    return false;
  }
}
