import { boardOf } from "../../../board/board.js";
import { amount } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The last move of self closed in on the target by at least this many feet. */
const schema = negatable("charged", { feet: amount });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds({ feet }, { state, self, target, budget, typical }) {
    if (typical || !budget?.runUp) return false;
    const board = boardOf(state.board);
    return (
      board.travelFeet({ position: budget.runUp, span: self.span }, target) - board.travelFeet(self, target) >= feet
    );
  },
};
