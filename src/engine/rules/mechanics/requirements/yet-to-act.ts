import type { Combatant } from "../../../model/state.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** It is the first round, and the target comes later in it than self. */
const schema = negatable("yetToAct", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds(_, { state, self, target, typical }) {
    const place = ({ id }: Combatant): number => state.combatants.findIndex((other) => other.id === id);
    return !typical && state.round === 1 && place(target) > place(self);
  },
};
