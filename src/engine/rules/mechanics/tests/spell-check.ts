import { message } from "../../../message.js";
import type { Action } from "../../../model/action.js";
import type { TriggerEvent } from "../../../model/event.js";
import { kind, signed } from "../../../model/shapes.js";
import { chanceToReach } from "../../odds/d20.js";
import { ask } from "../../procedure/run.js";
import type { TestMechanic } from "../test.js";

/** Against the spell of the event: certain up to the action's own level, and else a check with this bonus. */
const schema = kind("spellCheck", { bonus: signed });

const BASE_DC = 10;

function dcOf(action: Action | undefined, event: TriggerEvent | undefined): number | undefined {
  const level = event?.action?.spellLevel ?? 0;
  return level > (action?.spellLevel ?? 0) ? BASE_DC + level : undefined;
}

export const mechanic: TestMechanic<typeof schema> = {
  schema,
  *run({ bonus }, { context: { id, action, answering } }) {
    const dc = dcOf(action, answering?.event);
    if (dc === undefined) return { holds: true };
    return {
      holds: (yield* ask("rollDice", { id, formula: `1d20 + ${bonus}`, label: message("Play.counterCheck") })) >= dc,
    };
  },
  chance({ bonus }, { action, event }) {
    const dc = dcOf(action, event);
    return dc === undefined ? 1 : chanceToReach(dc, bonus, "normal");
  },
};
