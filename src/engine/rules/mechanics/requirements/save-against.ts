import { effectsIn, imposes } from "../../../model/parts.js";
import { list, oneOf } from "../../../model/shapes.js";
import { CONDITIONS } from "../../../model/vocabulary.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The saving throw is against one of these conditions. */
const schema = negatable("saveAgainst", { conditions: list(oneOf(CONDITIONS)) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ conditions }, { impact }) =>
    !!impact && effectsIn(impact).some((effect) => conditions.some((condition) => imposes(effect, condition))),
};
