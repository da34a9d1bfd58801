import type { TriggerEvent } from "../../../model/event.js";
import { kind, signed } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** A bonus to the failed save or check. It is offered only if that is enough. */
const schema = kind("addToRoll", { bonus: signed });

function isEnough(bonus: number, event: TriggerEvent | undefined): boolean {
  return (event?.total ?? 0) + bonus >= (event?.ac ?? 0);
}

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  isPossible: ({ bonus }, { event }) => isEnough(bonus, event),
  apply: ({ bonus }, { event }) => immediately({ negated: isEnough(bonus, event) }),
};
