import { isGrappledBy } from "../../creature/nearness.js";
import { negatable, who } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is grappled by the other of the two. */
const schema = negatable("grappled", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ who }, { self, target }) =>
    who === "self" ? isGrappledBy(self, target.id) : isGrappledBy(target, self.id),
};
