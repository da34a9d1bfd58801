import { extent } from "../../../model/shapes.js";
import { isGrappledBy } from "../../creature/nearness.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self grapples fewer creatures than this, not counting the target. */
const schema = negatable("holdsFewer", { count: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ count }, { state, self, target, typical }) =>
    typical === true ||
    state.combatants.filter((other) => other.id !== target.id && isGrappledBy(other, self.id)).length < count,
};
