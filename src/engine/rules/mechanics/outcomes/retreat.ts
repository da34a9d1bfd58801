import * as v from "valibot";
import { amount, flag, kind, oneOf } from "../../../model/shapes.js";
import { MOVEMENT_MODES } from "../../../model/vocabulary.js";
import { freshBudget } from "../../economy/budget.js";
import { findAlive, read } from "../../procedure/look.js";
import { performMove } from "../../procedure/move.js";
import { flightOf } from "../../targeting/reaction-aims.js";
import type { OutcomeMechanic } from "../outcome.js";
import { speedOf } from "../../creature/effective-stats.js";

/** The target moves up to this speed, away from its enemies. */
const schema = kind("retreat", {
  mode: oneOf(MOVEMENT_MODES),
  /** No farther than this. */
  feet: v.optional(amount),
  /** It provokes no opportunity attack. */
  safe: flag,
});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ mode, feet = Infinity, safe = false }, { id }) {
    const state = yield* read();
    const self = findAlive(state, id);
    if (!self) return;
    const feetMoved = Math.max(0, speedOf(self, mode, state.rules) - feet);
    const budget = { ...freshBudget(), feetMoved, disengaged: safe };
    const path = flightOf(state, self, mode, budget);
    if (path.length > 0)
      yield* performMove(state, self, { type: "move", mode, path }, { id, budget, slotsBarred: false });
  },
};
