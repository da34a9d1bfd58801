import { allOfKind } from "../../../model/parts.js";
import { list, text } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { statsOf } from "../../creature/effective-stats.js";
import { addMark, hasMark, HURT } from "../../procedure/marks.js";
import type { Procedure } from "../../procedure/run.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self has taken damage of one of these types since its last turn. Only the trigger of an automatic ability can ask. */
const schema = negatable("hurtBy", { types: list(text) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ types }, { self }) => types.some((type) => hasMark(self, HURT + type)),
};

export function* noteDamageTypes(creature: Combatant, damageTypes: readonly string[]): Procedure {
  const asked = statsOf(creature).abilities.flatMap(({ ability }) => allOfKind(ability.when.if, "hurtBy"));
  for (const type of damageTypes) {
    if (asked.some(({ types }) => types.includes(type))) yield* addMark(creature.id, HURT + type);
  }
}
