import { extent, text } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";
import { isMarkedBy } from "./marked.js";

/** Fewer than `count` creatures bear an effect with this id that self put there. */
const schema = negatable("marksFewer", { id: text, count: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ id, count }, { state, self, typical }) =>
    typical === true || state.combatants.filter((other) => !other.dead && isMarkedBy(other, self, id)).length < count,
};
