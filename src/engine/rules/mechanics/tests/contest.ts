import { kind } from "../../../model/shapes.js";
import { canAct, has } from "../../creature/effective-stats.js";
import { chanceToWinContest, skillToBreakFree } from "../../odds/checks.js";
import { winsContest } from "../../procedure/d20.js";
import type { TestMechanic } from "../test.js";

/** The owner's Athletics must beat the target's Athletics or Acrobatics. */
const schema = kind("contest", {});

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run(_, { context: { id }, target }) {
    const defender = { id: target.id, skill: skillToBreakFree(target) };
    return { holds: !canAct(target) || (yield* winsContest({ id, skill: "athletics" }, defender)) };
  },
  chance: (_, { state, self, target }) =>
    has(target, "incapacitated") ? 1 : chanceToWinContest(state, self, "athletics", target, skillToBreakFree(target)),
};
