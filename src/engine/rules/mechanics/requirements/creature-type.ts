import { list, text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target is of one of these types or subtypes. */
const schema = negatable("creatureType", { types: list(text) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: ({ types }, { target: { profile } }) =>
    types.some((type) => type === profile.creatureType || profile.subtypes?.includes(type)),
};
