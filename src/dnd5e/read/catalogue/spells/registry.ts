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

/** Spells for knowing, speaking, seeming, making and travelling. Those that take a minute to cast need no entry. */
const PEACEFUL = new Set(
  `light dancing-lights daylight continual-flame darkvision thaumaturgy prestidigitation druidcraft elementalism
  mage-hand unseen-servant floating-disk message sending animal-messenger telepathic-bond tongues comprehend-languages
  zone-of-truth divination arcane-eye find-traps nondetection pass-without-trace minor-illusion silent-image
  major-image project-image disguise-self seeming modify-memory water-breathing water-walk create-food-and-water
  create-or-destroy-water purify-food-and-drink gentle-repose guidance knock arcane-lock demiplane feather-fall jump
  enthrall programmed-illusion
  remove-curse teleport word-of-recall`.split(/\s+/),
);
const PEACEFUL_FAMILY = /^(?:detect|locate|speak-with)-/;

export function spellPluginFor(id: string, edition: Edition): SpellPlugin | undefined {
  return PLUGINS.find(({ ids, rules }) => ids.includes(id) && (rules ?? edition) === edition);
}

export function isPeacefulSpell(id: string, edition: Edition): boolean {
  // Only the Plane Shift of 2014 can send an enemy away.
  if (id === "plane-shift") return edition === "2024";
  return PEACEFUL.has(id) || PEACEFUL_FAMILY.test(id);
}
