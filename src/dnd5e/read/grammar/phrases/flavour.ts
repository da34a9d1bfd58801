/** Words that describe, and say no rule. `lexicon.ts` has the words that they cannot hold. */
import { FIGHT_WORDS, IDLE_TOPICS } from "../lexicon.js";
import type { Step } from "../parsed-ability.js";
import { FLAVOUR_COST, type Phrase, phrase, saying, scanner, wordSet } from "../phrase.js";
import { about, by, IDLE, NOTHING } from "../steps.js";

/** With one of these, a remark may be a limit on what it follows. */
const LIMITS = wordSet("only must unless until can't doesn't isn't not no if when while instead target");
/** With one of these, the words after a skill go on to another rule. */
const FURTHER_RULES = wordSet(
  "save attack advantage disadvantage damage initiative bonus immune resistance lose speed can't grapple grappled escape regain shove push prone cover",
);

const describes: Step = ({ sentence }) => (sentence.describes = true);

declare module "../meanings.js" {
  interface Meanings {
    /** A word that ends in "ing". */
    participle: true;
    /** A whole sentence on something with no bearing on a fight. */
    remark: true;
    /** The rest of a sentence that says which checks are meant. */
    purpose: true;
  }
}

export const FLAVOUR: readonly Phrase[] = [
  scanner("participle", (tokens, at) => (/...ing$/.test(tokens[at]?.word ?? "") ? [{ end: at, value: true }] : [])),
  scanner("remark", (tokens, at) => {
    const words = at === 0 ? tokens.map(({ word }) => word) : [];
    const fits =
      words.some((word) => IDLE_TOPICS.has(word)) && !words.some((word) => FIGHT_WORDS.has(word) || LIMITS.has(word));
    return fits ? [{ end: words.length, value: true, cost: words.length * FLAVOUR_COST }] : [];
  }),
  scanner("purpose", (tokens, at) =>
    tokens.slice(at).some(({ word }) => FURTHER_RULES.has(word))
      ? []
      : [{ end: tokens.length, value: true, cost: (tokens.length - at) * FLAVOUR_COST }],
  ),
  ...saying("statement", (draft) => draft.kind === "trait" && !draft.ability.save && IDLE(draft), "@remark"),

  // What the creature is seen to do, and what that looks like.
  phrase("unit", "[and/then] <who> @colour", (who) => ({
    subject: about(who),
    step: by("self", describes),
    role: "opens",
  })),
  phrase("unit", "and/then @colour", () => ({ step: by("self", NOTHING) })),
  ...saying("statement", describes, "@first @thing @flavour @last", "(a/the/its/this | @self 's) @thing @colour"),
  phrase(
    "statement",
    "@pause @thing @flavour @last",
    () =>
      ({ ability }) =>
        ability.trigger !== undefined,
  ),
  ...saying("tail", NOTHING, "@pause @participle @colour"),
  phrase(
    "tail",
    "from [the/its/a | @self 's] @thing",
    () =>
      ({ current, ability }) =>
        (current.damage ?? ability.base) !== undefined,
  ),
];
