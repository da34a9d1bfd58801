import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The event comes of a critical hit. */
const schema = negatable("critical", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { event }) => event?.critical === true,
};
