import { text } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The target bears an effect with this id that self put there, such as `hunters-mark`. */
const schema = negatable("marked", { id: text });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ id }, { self, target }) => isMarkedBy(target, self, id),
};

export function isMarkedBy({ effects }: Combatant, source: Combatant, id: string): boolean {
  return effects.some((effect) => effect.id === id && effect.sourceId === source.id);
}
