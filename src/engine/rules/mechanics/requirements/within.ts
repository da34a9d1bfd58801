import { boardOf } from "../../../board/board.js";
import { extent } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target is within this many feet of self. */
const schema = negatable("within", { feet: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ feet }, { state, self, target, typical }) =>
    typical === true || (!target.hidden && boardOf(state.board).distance(self, target) <= feet),
};
