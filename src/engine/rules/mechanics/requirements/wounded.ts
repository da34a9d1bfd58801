import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target lacks any of its HP. */
export const schema = negatable("wounded", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  holds: (_, { target, typical }) => typical === true || target.hp < target.maxHp,
};
