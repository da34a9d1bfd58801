import { kind, signed } from "../../../model/shapes.js";
import { push } from "../../procedure/move.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target is moved this many feet away from the owner. Negative feet pull. */
const schema = kind("push", { feet: signed });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: ({ feet }, { id, context }) => push(id, context.id, feet),
};
