import type { Edition } from "../../../../engine/model/vocabulary.js";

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

export function isPeacefulSpell(id: string, edition: Edition): boolean {
  // Only the Plane Shift of 2014 can send an enemy away.
  if (id === "plane-shift") return edition === "2024";
  return PEACEFUL.has(id) || PEACEFUL_FAMILY.test(id);
}
