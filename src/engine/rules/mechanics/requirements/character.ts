import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target makes death saves. */
const schema = negatable("character", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: (_, { target }) => target.profile.character,
};
