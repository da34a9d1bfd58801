import { kind } from "../../../model/shapes.js";
import { alterationMechanic } from "../alteration.js";
import type { OutcomeMechanic } from "../outcome.js";
import { lazy } from "../../../model/lazy.js";

/** Changes the event that the ability answers, whomever the impact falls on. */
const schema = kind("alter", { change: lazy("alteration") });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  isPossible: ({ change }, situation) => alterationMechanic(change).isPossible?.(change, situation) ?? true,
  *perform({ change }, { context: { id, answering } }) {
    if (!answering) return;
    const changed = yield* alterationMechanic(change).apply(change, { id, ...answering });
    answering.answers = { ...answering.answers, ...changed };
  },
};
