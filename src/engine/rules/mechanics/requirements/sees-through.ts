import { boardOf } from "../../../board/board.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target has blindsight or truesight that reaches self, and so is fooled by no illusion. */
const schema = negatable("seesThrough", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds(_, { state, self, target, typical }) {
    const feet = Math.max(target.profile.senses.blindsight, target.profile.senses.truesight);
    return feet > 0 && (typical === true || boardOf(state.board).distance(self, target) <= feet);
  },
};
