/** What the page reads from dnd5e's data. An actor that a test has broken on purpose shows zeros. */
import type { Client } from "../../host/client.js";
import type { Activity } from "../../host/dnd5e/activity.js";
import type { Actor5e } from "../../host/dnd5e/actor.js";
import type { Item5e } from "../../host/dnd5e/item.js";
import type { Actor } from "../../host/documents/actor.js";
import type { Item } from "../../host/documents/item.js";
import { getProperty } from "../../host/source.js";

const PLAYABLE_TYPES = ["attack", "save", "damage", "heal", "utility"];

export function numberAt(owner: unknown, path: string): number {
  return Number(getProperty(owner, path)) || 0;
}

export function hitPointsOf(actor: Actor): { value: number; max: number } {
  return {
    value: numberAt(actor, "system.attributes.hp.value"),
    max: numberAt(actor, "system.attributes.hp.effectiveMax"),
  };
}

export function armorClassOf(actor: Actor): number {
  return numberAt(actor, "system.attributes.ac.value");
}

/** The stand-in for dnd5e speaks only English, so the module's word is used where it has one. */
export function nameOfStatus({ i18n }: Client, { id, name }: { id: string; name: string }): string {
  const key = `NPCTACTICIAN.Condition.${id}`;
  return i18n.has(key) ? i18n.localize(key) : name.toLowerCase();
}

/** The lowest slot that is left for a spell. */
export function slotFor({ actor, system: { level = 0, method } }: Item5e): { slot: string; left: number } | undefined {
  const slots = Object.entries(actor.system.spells ?? {}).filter(([slot, { value, level: own = 0 }]) => {
    return value > 0 && own >= level && (method !== "pact" || slot === "pact");
  });
  return slots.map(([slot, { value }]) => ({ slot, left: value }))[0];
}

/** What is left of an item's uses or of the slots for it, or nothing if it has no limit. */
export function limitOf(item: Item): string {
  const { uses, level, method, linkedActivity } = (item as Item5e).system;
  if (uses?.max) return `${uses.value}/${uses.max}`;
  const needsSlot = level && !linkedActivity && (method === "spell" || method === "pact");
  return needsSlot ? `×${slotFor(item as Item5e)?.left ?? 0}` : "";
}

/** One for each item. Reactions are left to the module's prompts. */
export function playableActivitiesOf(actor: Actor5e): Activity[] {
  return actor.items.contents.flatMap((item) => {
    const isPlayable = ({ type, canUse, activation }: Activity): boolean =>
      canUse && PLAYABLE_TYPES.includes(type) && !["reaction", "special"].includes(activation.type);
    return item.system.activities?.find(isPlayable) ?? [];
  });
}
