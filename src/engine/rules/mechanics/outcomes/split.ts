import { kind } from "../../../model/shapes.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import { halvesOf } from "../../targeting/reaction-aims.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target, if Medium or larger, becomes two creatures of the next smaller size that share its HP. */
const schema = kind("split", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  isPossible: (_, { state, self }) => self.hp > 0 && halvesOf(state, self) !== undefined,
  *perform(_, { id }) {
    const state = yield* read();
    const self = findAlive(state, id);
    const halves = self && halvesOf(state, self);
    if (!halves) return;
    yield* ask("split", { id, ...halves });
    yield* report("Play.splits", { name: self.name, hp: halves.hp });
  },
};
