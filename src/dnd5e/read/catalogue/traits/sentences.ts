/**
 * What a monster's trait is taken to say where its own text is empty or not in English. The grammar reads it as any
 * other, and the enrichers take their numbers from the item's data.
 */
import type { Edition } from "../../../../engine/model/vocabulary.js";

const SHUNS_FIRE =
  "When it takes fire damage, it has disadvantage on attack rolls and ability checks until the end of its next turn";
const BITES = "it can move up to half its speed and make a bite attack";

const SENTENCES: Readonly<Record<string, string>> = {
  aggressive: "As a bonus action, it can move up to its speed toward an enemy it can see",
  "aura-of-authority": "The monster and its allies within 10 feet have advantage on attack rolls and saves",
  "aversion-of-fire": SHUNS_FIRE,
  "aversion-to-fire": SHUNS_FIRE,
  "barbed-hide": "When it starts its turn, it deals [[/damage]] to any creature grappling it",
  berserk: "When it starts its turn bloodied, roll 1d6. On a 6, it goes berserk",
  freeze: "When it takes cold damage, its speed is reduced by 20 feet until the end of its next turn",
  rampage2014: `When it reduces a creature to 0 hp with a melee attack, ${BITES} as a bonus action`,
  rampage2024: `After dealing damage to a creature that is bloodied, ${BITES} as a bonus action`,
  regeneration: "It regains [[/heal]] hp at the start of its turn",
  "shadow-stealth": "While in dim light or darkness, it can take the hide action as a bonus action",
};

export function sentenceFor(id: string, edition: Edition): string | undefined {
  return Object.hasOwn(SENTENCES, id) ? SENTENCES[id] : SENTENCES[id + edition];
}
