import { extent, oneOf } from "../../../model/shapes.js";
import { ABILITIES } from "../../../model/vocabulary.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target's score in this ability is this or lower. */
const schema = negatable("score", { ability: oneOf(ABILITIES), atMost: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: ({ ability, atMost }, { target }) => target.profile.abilities[ability] <= atMost,
};
