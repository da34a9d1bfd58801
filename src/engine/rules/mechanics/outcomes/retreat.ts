import { kind, oneOf } from "../../../model/shapes.js";
import { MOVEMENT_MODES } from "../../../model/vocabulary.js";
import { freshBudget } from "../../economy/budget.js";
import { findAlive, read } from "../../procedure/look.js";
import { performMove } from "../../procedure/move.js";
import { flightOf } from "../../targeting/reaction-aims.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target moves up to this speed, away from its enemies. */
const schema = kind("retreat", { mode: oneOf(MOVEMENT_MODES) });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ mode }, { id }) {
    const state = yield* read();
    const self = findAlive(state, id);
    const path = self ? flightOf(state, self, mode) : [];
    const turn = { id, budget: freshBudget(), slotsBarred: false };
    if (self && path.length > 0) yield* performMove(state, self, { type: "move", mode, path }, turn);
  },
};
