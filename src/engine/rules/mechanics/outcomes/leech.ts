import { kind, text } from "../../../model/shapes.js";
import { heal } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The owner regains the damage of this type, or of `ALL`, that the blow dealt. */
const schema = kind("leech", { type: text });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: ({ type }, { context, injury }) => heal(context.id, injury.taken(type)),
};
