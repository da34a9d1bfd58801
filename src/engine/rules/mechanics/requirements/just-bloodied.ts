import { isBloodied } from "../../creature/creature.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The damage of the event has made self bloodied. */
const schema = negatable("justBloodied", {});

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: (_, { self, event }) => isBloodied(self) && !isBloodied({ ...self, hp: self.hp + (event?.amount ?? 0) }),
};
