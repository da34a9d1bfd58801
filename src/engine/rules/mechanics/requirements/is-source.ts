import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target is the creature that put the effect on self. */
const schema = negatable("isSource", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { target, sourceId }) => target.id === sourceId,
};
