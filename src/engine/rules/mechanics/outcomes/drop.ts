import { kind } from "../../../model/shapes.js";
import { alive } from "../../procedure/look.js";
import { drop } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target drops to 0 HP. */
const schema = kind("drop", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(_, { id }) {
    if ((yield* alive(id))?.hp) yield* drop(id);
  },
};
