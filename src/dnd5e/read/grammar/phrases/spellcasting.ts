/** The words around a list of spells. The spells themselves are items, and are read from their own data. */
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { IN_DATA, NOTHING } from "../steps.js";

/** Without a spell on the sheet, nothing of it is played. */
const HAS_SPELLS: Step = (draft) =>
  (draft.context.items.some(({ type }) => type === "spell") ||
    draft.item.activities.some(({ type }) => type === "cast")) &&
  IN_DATA(draft);

declare module "../meanings.js" {
  interface Meanings {
    heading: true;
    casting: true;
  }
}

export const SPELLCASTING: readonly Phrase[] = [
  ...saying(
    "heading",
    true,
    "[cantrips] at will | cantrips",
    "@number [e] [per] day/rest/week/month/year [each]",
    "@number st/nd/rd/th [@number st/nd/rd/th] level [@number [@number st/nd/rd/th level] slots | at will]",
  ),
  ...saying("statement", HAS_SPELLS, "@heading @rest"),
  phrase(
    "casting",
    "[and] (spell save dc @number | save dc @number | dc @number | @signed to hit [with spell attacks] | spell attack [bonus] @signed) [@casting]",
    () => true,
  ),
  phrase(
    "casting",
    "[and] (requiring/with/without | that require) [no/only] [any] @lore [spell] components [@casting]",
    () => true,
  ),
  ...saying("tail", NOTHING, "@casting"),
  ...saying(
    "statement",
    NOTHING,
    "@my [innate] (spellcasting | spell casting) ability [score] be @ability",
    "@me be a @number st/nd/rd/th level spellcaster [that uses @ability as its spellcasting ability]",
    "@me casts these spells on itself before combat",
    "@me requires/needs no/only @lore components to cast its spells",
  ),
  ...saying(
    "predicate",
    HAS_SPELLS,
    "[can] [innately] cast [1 of] the following [@thing] spells [innately]",
    "can [innately] cast [the] @items [and @items] [spell/cantrip] [at will]",
    "have/knows [the] following [@thing] spells [prepared] [from the @thing spell list]",
  ),
];
