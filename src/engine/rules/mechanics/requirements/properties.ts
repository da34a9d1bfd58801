import { list, text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The action has one of these item properties. */
const schema = negatable("properties", { properties: list(text) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ properties }, { action }) => properties.some((property) => action?.properties?.includes(property)),
};
