import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The fight is in sunlight. */
export const schema = negatable("sunlight", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  holds: (_, { state, typical }) => !typical && state.options.sunlight,
};
