import type { Edition } from "../../../../engine/model/vocabulary.js";
import { HARMING_SPELLS } from "./harming.js";
import { HELPING_SPELLS } from "./helping.js";
import { HINDERING_SPELLS } from "./hindering.js";
import type { SpellPlugin } from "./plugin.js";
import { REACTION_SPELLS } from "./reactions.js";
import { COMPELLING_SPELLS } from "./compelling.js";
import { AFFLICTING_SPELLS } from "./afflicting.js";
import { CONJURING_SPELLS } from "./conjuring.js";
import { WARDING_SPELLS } from "./warding.js";

/** The first that fits is used, so a row for one edition stands before the row for both. */
export const PLUGINS = [
  ...COMPELLING_SPELLS,
  ...HARMING_SPELLS,
  ...HINDERING_SPELLS,
  ...HELPING_SPELLS,
  ...REACTION_SPELLS,
  ...CONJURING_SPELLS,
  ...AFFLICTING_SPELLS,
  ...WARDING_SPELLS,
];

export function spellPluginFor(id: string, edition: Edition): SpellPlugin | undefined {
  return PLUGINS.find(({ ids, rules }) => ids.includes(id) && (rules ?? edition) === edition);
}
