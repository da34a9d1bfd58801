import { hasAllyBeside } from "../../creature/nearness.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";
import { canBeFlanked } from "../../modifiers/flanking.js";

/** An ally of self that can act is within 5 feet of the target. */
const schema = negatable("allyBeside", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { state, self, target, typical }) =>
    typical === true || (hasAllyBeside(state, self, target) && canBeFlanked(target)),
};
