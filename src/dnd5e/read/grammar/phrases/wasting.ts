/** Losses that outlast a fight: levels of exhaustion, and points of an ability score. */
import { type Phrase, saying } from "../phrase.js";
import { all, by, does, NOTHING } from "../steps.js";

export const WASTING: readonly Phrase[] = [
  // What a disease brings days later is no part of its save.
  ...saying(
    "predicate",
    by(
      "target",
      all(
        ({ aftermath, ability, kind }) => !aftermath && (kind === "attack" || !!ability.save),
        does({ kind: "exhaust" }),
      ),
    ),
    "suffers/gains 1/a (level of exhaustion | exhaustion level) [from the @thing]",
  ),
  ...saying(
    "statement",
    NOTHING,
    "this exhaustion lasts until @lore @last",
    "while @other have any exhaustion levels it appears #dice years older",
  ),
];
