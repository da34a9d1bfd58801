import { text } from "../../../model/shapes.js";
import { statsOf } from "../../creature/effective-stats.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self has the trait or effect with this id, such as `spiritual-weapon`. */
const schema = negatable("bears", { id: text });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ id }, { self }) => statsOf(self).active.some((each) => each.id === id),
};
