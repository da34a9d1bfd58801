import { oneOf } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The attack roll has advantage, or disadvantage. */
const schema = negatable("rollMode", { mode: oneOf(["advantage", "disadvantage"]) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ mode }, situation) => situation.mode === mode,
};
