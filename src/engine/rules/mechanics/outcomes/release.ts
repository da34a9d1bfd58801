import { kind, text } from "../../../model/shapes.js";
import { endEffect } from "../../procedure/effects.js";
import { read } from "../../procedure/look.js";
import type { OutcomeMechanic } from "../outcome.js";

/** Each effect with this id that the target has put on anyone ends. */
const schema = kind("release", { id: text });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ id }, landing) {
    for (const bearer of (yield* read()).combatants) {
      for (const effect of bearer.effects) {
        if (effect.id === id && effect.sourceId === landing.id) yield* endEffect(bearer.id, effect);
      }
    }
  },
};
