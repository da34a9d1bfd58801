import { kind, list, oneOf } from "../../../model/shapes.js";
import { CONDITIONS } from "../../../model/vocabulary.js";
import { cure } from "../../procedure/effects.js";
import type { OutcomeMechanic } from "../outcome.js";

/** Each effect on the target that imposes one of these conditions ends. */
const schema = kind("cure", { conditions: list(oneOf(CONDITIONS)) });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ conditions }, { id }) {
    for (const condition of conditions) yield* cure(id, condition);
  },
};
