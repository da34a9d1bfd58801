import { kind } from "../../../model/shapes.js";
import { die } from "../../procedure/vitality.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target dies, with no death saves and no regeneration. */
const schema = kind("kill", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: (_, { id }) => die(id),
};
