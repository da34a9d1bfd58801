/** Whether one creature's casting of a spell has a verbal component. */
import { VERBAL } from "../../../engine/rules/creature/speech.js";
import type { Context } from "./context.js";
import { checked, valueAt, words } from "../fields.js";
import { labelOf, parseItem, type HostActivity, type HostItem } from "./host-item.js";

const WAIVES_WORDS = /\b(?:requir\w+ no|without(?: any)?) (?:(?:spell )?components|verbal)\b/i;
const SOMATIC = "somatic";
const INNATE_METHODS = ["innate", "atwill"];

/** The stat blocks of 2014 waive components in the text of Innate Spellcasting, and leave them on the spells. */
export function isSpoken(spell: HostItem, { items }: Context): boolean {
  const waives = (item: HostItem): boolean =>
    item.identifier.startsWith("innate-spellcasting") && WAIVES_WORDS.test(item.description.value);
  return spell.properties.includes(VERBAL) && !(INNATE_METHODS.includes(spell.method) && items.some(waives));
}

/**
 * A cast activity strips every component from its copy of the spell unless told otherwise, and many were never told.
 * A monster's feature keeps the words unless its text waives them. The spell as stored, or another copy, then says
 * whether it has any; nearly all spells do.
 */
export function isSpokenWhenCast(
  spell: HostItem,
  owner: HostItem,
  cast: HostActivity,
  text: string,
  { actor, block }: Context,
): boolean {
  if (WAIVES_WORDS.test(text)) return false;
  if (spell.properties.includes(VERBAL)) return true;
  const stripped = checked(words, valueAt(cast.live, "spell.properties"));
  if (!stripped.includes(VERBAL) || block.character || owner.type !== "feat") return false;
  const stored = valueAt(spell.live, "_source.system.properties");
  if (Array.isArray(stored)) return stored.includes(VERBAL);
  const intact = actor.items
    .filter((item) => valueAt(item, "id") !== spell.id && valueAt(item, "identifier") === spell.identifier)
    .map((item) => parseItem(labelOf(item)).properties)
    .find((properties) => properties.includes(VERBAL) || properties.includes(SOMATIC));
  return intact?.includes(VERBAL) ?? true;
}
