import { footingOf } from "../../movement/footing.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature is in the air, or hovers. In a typical round, only one that hovers does. */
const schema = negatable("aloft", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds({ who }, situation) {
    const creature = whoIn(situation, who);
    return creature.profile.hovers || (!situation.typical && footingOf(situation.state).mediumAt(creature) === "air");
  },
};
