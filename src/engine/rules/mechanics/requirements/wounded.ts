import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target lacks any of its HP. */
const schema = negatable("wounded", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { target, typical }) => typical === true || target.hp < target.maxHp,
};
