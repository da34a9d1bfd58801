import { extent, kind } from "../../../model/shapes.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { swapPlaces } from "../../procedure/move.js";
import { standInFor } from "../../targeting/reaction-aims.js";
import type { AlterationMechanic } from "../alteration.js";

/** The owner swaps places with a Small or Medium ally within this many feet, who is attacked instead. */
const schema = kind("redirect", { feet: extent });

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  isPossible: ({ feet }, { state, self }) => standInFor(state, self, feet) !== undefined,
  *apply({ feet }, { id }) {
    const state = yield* read();
    const self = findAlive(state, id);
    const ally = self && standInFor(state, self, feet);
    if (!ally) return {};
    yield* swapPlaces(self, ally);
    yield* report("Play.redirects", { name: self.name, ally: ally.name });
    return { redirectedTo: ally.id };
  },
};
