import { extent } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The damage of the event is this much or less. */
const schema = negatable("damageAmount", { atMost: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ atMost }, { event }) => (event?.amount ?? 0) <= atMost,
};
