import { isInWater, isWaterBound } from "../../movement/water.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is in water. In a typical round, only one that cannot leave it is. */
const schema = negatable("inWater", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds({ who }, situation) {
    const creature = whoIn(situation, who);
    return situation.typical ? isWaterBound(creature) : isInWater(situation.state, creature);
  },
};
