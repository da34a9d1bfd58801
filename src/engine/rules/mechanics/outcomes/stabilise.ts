import { kind } from "../../../model/shapes.js";
import { stabilise } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** A dying character makes no more death saves. */
const schema = kind("stabilise", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: (_, { id }) => stabilise(id),
};
