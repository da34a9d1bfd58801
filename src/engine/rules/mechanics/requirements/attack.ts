import { oneOf } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The action is an attack roll of this kind. */
const schema = negatable("attack", { by: oneOf(["melee", "ranged", "weapon", "opportunity"]) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ by }, { action }) =>
    by === "opportunity"
      ? action?.when?.event === "leaves-reach"
      : by === "weapon"
        ? action?.attack?.weapon === true
        : action?.attack?.kind === by,
};
