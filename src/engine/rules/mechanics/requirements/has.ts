import { list, oneOf } from "../../../model/shapes.js";
import { CONDITIONS } from "../../../model/vocabulary.js";
import { has } from "../../creature/effective-stats.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature has one of these conditions. */
const schema = negatable("has", { who, conditions: list(oneOf(CONDITIONS)) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ who, conditions }, situation) => conditions.some((condition) => has(whoIn(situation, who), condition)),
};
