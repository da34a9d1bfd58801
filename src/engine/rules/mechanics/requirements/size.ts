import { oneOf } from "../../../model/shapes.js";
import { SIZES } from "../../../model/vocabulary.js";
import { sizeRank } from "../../creature/creature.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is of this size or smaller. */
const schema = negatable("size", { who, atMost: oneOf(SIZES) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: ({ who, atMost }, situation) => sizeRank(whoIn(situation, who).profile.size) <= sizeRank(atMost),
};
