import { isBloodied } from "../../creature/creature.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature has half its HP or fewer. */
const schema = negatable("bloodied", { who });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ who }, situation) => !situation.typical && isBloodied(whoIn(situation, who)),
};
