import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** In a branch: the blow has dealt damage, and left the target at 0 HP. A plan weighs the drop, and not what follows it. */
const schema = negatable("felled", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { target, dealt = 0 }) => dealt > 0 && target.hp <= 0,
};
