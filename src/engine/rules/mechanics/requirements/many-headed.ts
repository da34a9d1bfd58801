import { headsOf } from "../../creature/heads.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self has more than one head. */
const schema = negatable("manyHeaded", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { self, typical }) => typical === true || headsOf(self) > 1,
};
