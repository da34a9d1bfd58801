/** How the parts of a sentence go together. */
import type { Circumstance, Unit } from "../meanings.js";
import type { Step } from "../parsed-ability.js";
import { type Phrase, phrase, saying } from "../phrase.js";
import { all, NOTHING, requires } from "../steps.js";

const opens = (...steps: Step[]): Unit => ({ step: all(...steps), role: "opens" });

export function given(circumstance: Circumstance): Step {
  return (draft) => {
    const wanted = circumstance(draft);
    return wanted !== undefined && requires(wanted)(draft);
  };
}

export const CLAUSES: readonly Phrase[] = [
  phrase("unit", "(and/but/then | @first | @inside) <lead> @more", opens),
  phrase("unit", "[and/but] [then] <subject> [then/instead] <predicate>", (subject, step) => ({
    subject,
    step: all(step),
    role: "opens",
  })),
  phrase("unit", "[and/but] [then] <statement>", opens),
  phrase("unit", "(and/but/then | and then | @pause) <predicate>", (step) => ({ step })),
  phrase("unit", "<tail>", (step) => ({ step, role: "tail" })),
  phrase("unit", "@later [but] [only] <proviso>", (proviso) => ({ step: given(proviso), role: "proviso" })),
  phrase("lead", "<proviso>", given),
  ...saying("lead", NOTHING, "@first (in addition | additionally | then)"),
];
