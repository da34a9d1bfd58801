import type { Effect } from "../../../model/effect.js";
import { imposes } from "../../../model/parts.js";
import { kind } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { endEffect } from "../../procedure/effects.js";
import { alive } from "../../procedure/look.js";
import { endsAfter } from "../endings/after.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target is shaken out of a sleep or a stupor. */
const schema = kind("wake", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(_, { id }) {
    const sleeper = yield* alive(id);
    for (const effect of sleeper ? slumbersOf(sleeper) : []) yield* endEffect(id, effect);
  },
};

/** What damage would wake it from, which Turn Undead's fear is not, or the bare status of one that the GM has put to sleep. */
export function slumbersOf({ effects, hp }: Combatant): Effect[] {
  if (hp === 0) return [];
  return effects.filter((effect) =>
    endsAfter(effect, "damaged")
      ? (imposes(effect, "unconscious") || imposes(effect, "incapacitated")) && !imposes(effect, "frightened")
      : effect.id === "unconscious" && effect.ends.length === 0 && effect.sourceId === undefined,
  );
}
