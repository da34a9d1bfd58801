import { perceives } from "../../perception/perception.js";
import { negatable, who } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature sees the other of the two. */
const schema = negatable("sees", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ who }, { state, self, target, typical }) =>
    typical === true || (who === "self" ? perceives(state, self, target) : perceives(state, target, self)),
};
