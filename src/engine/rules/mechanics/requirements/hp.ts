import { between } from "../../../model/shapes.js";
import { negatable, who, whoIn } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The creature has this many HP or fewer. */
const schema = negatable("hp", { who, atMost: between(-Infinity, Infinity) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds({ who, atMost }, situation) {
    const { hp, profile } = whoIn(situation, who);
    return (situation.typical ? profile.maxHp : hp) <= atMost;
  },
};
