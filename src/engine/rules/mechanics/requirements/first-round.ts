import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** It is the first round of the fight. */
const schema = negatable("firstRound", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { state, typical }) => !typical && state.round === 1,
};
