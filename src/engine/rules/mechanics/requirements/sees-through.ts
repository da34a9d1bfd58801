import { boardOf } from "../../../board/board.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";
import { statsOf } from "../../creature/effective-stats.js";

/** The target has blindsight or truesight that reaches self, and so is fooled by no illusion. */
const schema = negatable("seesThrough", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds(_, { state, self, target, typical }) {
    const { blindsight, truesight } = statsOf(target).senses;
    const feet = Math.max(blindsight, truesight);
    return feet > 0 && (typical === true || boardOf(state.board).distance(self, target) <= feet);
  },
};
