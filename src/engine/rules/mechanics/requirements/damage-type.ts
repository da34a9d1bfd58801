import { list, text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The damage of the event is of one of these types. */
const schema = negatable("damageType", { types: list(text) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ types }, { event }) => types.some((type) => event?.damageTypes?.includes(type)),
};
