import * as v from "valibot";
import { amount, flag, kind, text } from "../../../model/shapes.js";
import { heal } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";
import { gainTemporaryHp } from "./temporary-hp.js";

/** The owner regains the damage of this type, or of `ALL`, that the blow dealt. */
const schema = kind("leech", {
  type: text,
  /** The share of it, rounded down. */
  factor: v.optional(amount),
  /** It gains temporary HP instead. */
  temporary: flag,
});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: ({ type, factor = 1, temporary }, { context, injury }) =>
    (temporary ? gainTemporaryHp : heal)(context.id, Math.floor(factor * injury.taken(type))),
};
