/** How the parts of a sentence go together. */
import type { Circumstance, Unit } from "../meanings.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { about, all, by, NOTHING, requires } from "../steps.js";

const opens = (...steps: Step[]): Unit => ({ step: all(...steps), role: "opens" });

export function given(circumstance: Circumstance): Step {
  return (draft) => {
    const wanted = circumstance(draft);
    return wanted !== undefined && requires(wanted)(draft);
  };
}

export const CLAUSES: readonly Phrase[] = [
  phrase("unit", "(and/but/then | @first | @inside) <lead> @more", opens),
  phrase("unit", "[and/but] [then] <subject> [then/also/instead/immediately] <predicate>", (subject, step) => ({
    subject,
    step,
    role: "opens",
  })),
  phrase("unit", "[and/but] [then] <statement>", opens),
  phrase("unit", "(and/but/then | and then | as well as | @pause) [also] <predicate>", (step) => ({ step })),
  phrase("unit", "<tail>", (step) => ({ step, role: "tail" })),
  phrase("unit", "@later [but] [only] <proviso>", (proviso) => ({ step: given(proviso), role: "proviso" })),
  phrase("lead", "<proviso>", given),
  ...saying("lead", NOTHING, "@first (in addition | additionally | also | finally | furthermore | however | then)"),

  phrase("predicate", "magically/also/immediately/instantly/innately/suddenly/then <predicate>", (step) => step),
  // What the creature is seen to do, and what that looks like.
  phrase("unit", "[and/then] <who> @colour", (who) => opens(about(who), by("self", NOTHING))),
  phrase("unit", "and/then @colour", () => ({ step: by("self", NOTHING) })),
  phrase("statement", "@first [a/the/its/this] @thing @flavour @last", () => NOTHING),
  phrase("tail", "as (the/a/its | @self) @colour", () => NOTHING),
];
