import { kind, text } from "../../../model/shapes.js";
import { endEffect } from "../../procedure/effects.js";
import { alive } from "../../procedure/look.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target's effects with this id end, as a ward does once it has served. */
const schema = kind("lift", { id: text });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ id }, landing) {
    for (const effect of (yield* alive(landing.id))?.effects ?? []) {
      if (effect.id === id) yield* endEffect(landing.id, effect);
    }
  },
};
