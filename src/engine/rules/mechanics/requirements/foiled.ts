import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The answers to the event have turned the hit into a miss, or stopped all its damage. */
const schema = negatable("foiled", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds(_, { event, answers }) {
    if (!event || !answers) return false;
    const { total = Infinity, ac = 0, critical, amount = Infinity } = event;
    if (answers.negated) return true;
    return event.event === "attacked" ? !critical && total < ac + answers.acBonus : answers.damageReduction >= amount;
  },
};
