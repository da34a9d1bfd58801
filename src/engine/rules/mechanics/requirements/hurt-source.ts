import { ofKind } from "../../../model/parts.js";
import { extent } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { type ActiveAbility, statsOf } from "../../creature/effective-stats.js";
import { alive } from "../../procedure/look.js";
import { addMark, DEALT_TO_SOURCE, dropMarks } from "../../procedure/marks.js";
import type { Procedure } from "../../procedure/run.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self has dealt this much damage in its turn to the source of the effect. Only the trigger of an automatic ability can ask. */
const schema = negatable("hurtSource", { atLeast: extent });

function dealtToSource({ marks }: Combatant): number {
  return Number(marks?.find((mark) => mark.startsWith(DEALT_TO_SOURCE))?.slice(DEALT_TO_SOURCE.length) ?? 0);
}

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ atLeast }, { self }) => dealtToSource(self) >= atLeast,
};

export function* noteDamageToSource(id: string, sourceId: string, amount: number): Procedure {
  const self = yield* alive(id);
  const asks = ({ origin, ability }: ActiveAbility): boolean =>
    origin.sourceId === sourceId && !!ofKind(ability.when.if, "hurtSource");
  if (!self || !statsOf(self).abilities.some(asks)) return;
  yield* dropMarks(id, DEALT_TO_SOURCE);
  yield* addMark(id, DEALT_TO_SOURCE + (amount + dealtToSource(self)));
}
