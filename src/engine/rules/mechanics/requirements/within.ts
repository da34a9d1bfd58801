import { boardOf } from "../../../board/board.js";
import { extent } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target is within this many feet of self. */
export const schema = negatable("within", { feet: extent });

export const mechanic: RequirementMechanic<typeof schema> = {
  holds: ({ feet }, { state, self, target, typical }) =>
    typical === true || (!target.hidden && boardOf(state.board).distance(self, target) <= feet),
};
