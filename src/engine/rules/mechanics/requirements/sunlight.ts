import { isInSunlight } from "../../perception/light.js";
import { negatable, who } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is in sunlight. Here `who` is self by default. */
const schema = negatable("sunlight", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ who }, { state, self, target, typical }) =>
    !typical && isInSunlight(state, who === "target" ? target : self),
};
