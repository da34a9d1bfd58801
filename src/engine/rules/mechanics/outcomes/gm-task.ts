import * as v from "valibot";
import { amount, kind, text } from "../../../model/shapes.js";
import { alive, report } from "../../procedure/look.js";
import type { OutcomeMechanic } from "../outcome.js";

/** Something that only the GM can do, such as picking the gear that corrodes. */
const schema = kind("gmTask", {
  /** A key under `GmTask` in lang/. Its text may name the target as `{name}`. */
  task: text,
  /** The points of AC or attack bonus that it takes from a creature with gear. */
  gearPenalty: v.optional(amount),
});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ task }, { id }) {
    yield* report(`GmTask.${task}`, { name: (yield* alive(id))?.name ?? "" });
  },
};
