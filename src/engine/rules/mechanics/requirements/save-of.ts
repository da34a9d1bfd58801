import { list, oneOf } from "../../../model/shapes.js";
import { ABILITIES } from "../../../model/vocabulary.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The saving throw uses one of these abilities. */
const schema = negatable("saveOf", { abilities: list(oneOf(ABILITIES)) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ abilities }, { ability }) => ability !== undefined && abilities.includes(ability),
};
