import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The action is a spell, or otherwise magical. */
const schema = negatable("magical", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { action }) => action?.magical === true || action?.spellLevel !== undefined,
};
