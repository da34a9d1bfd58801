/** The Ethereal Plane, journeys to other planes, and abilities that work like a spell with no bearing on a fight. */
import { type Phrase, saying, scanner } from "../phrase.js";
import { by, IDLE, NOTHING } from "../steps.js";
import { isPeacefulSpell } from "../../catalogue/spells/peaceful.js";
import { jaunts } from "../../catalogue/traits/building.js";

const MAX_SPELL_WORDS = 4;

declare module "../meanings.js" {
  interface Meanings {
    peacefulSpell: true;
  }
}

export const PLANES: readonly Phrase[] = [
  ...saying(
    "predicate",
    by("self", ({ ability }) => ability.adjustments.push(jaunts)),
    "[can] (enters the ethereal plane from the material plane | shifts/teleports from the material plane to the ethereal plane) or vice versa",
  ),
  ...saying("statement", NOTHING, "@me be visible on the material plane while @lore ethereal @lore other plane"),
  scanner("peacefulSpell", (tokens, at) => {
    const words = tokens.slice(at, at + MAX_SPELL_WORDS).map(({ word }) => word);
    const length = words.indexOf("spell");
    return length > 0 && isPeacefulSpell(words.slice(0, length).join("-"), "2014")
      ? [{ end: at + length + 1, value: true }]
      : [];
  }),
  ...saying(
    "statement",
    IDLE,
    "this [trait/effect] [otherwise] works like the @peacefulSpell @purpose",
    "this works like the plane shift spell except @me can [affect] only [affect] itself @rest",
  ),
];
