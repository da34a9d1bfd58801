import { kind } from "../../../model/shapes.js";
import { areEnemies, findCombatant, withCombatants } from "../../creature/creature.js";
import { canReact, travelMode } from "../../creature/effective-stats.js";
import { freshBudget } from "../../economy/budget.js";
import { walkPath } from "../../movement/walk-path.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { performMove } from "../../procedure/move.js";
import { ask } from "../../procedure/run.js";
import { flightOf } from "../../targeting/reaction-aims.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target spends its reaction, if it has one, to move its speed away from the owner. */
const schema = kind("recoil", {});

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform(_, { id, context }) {
    const state = yield* read();
    const [self, source] = [findAlive(state, id), findCombatant(state, context.id)];
    if (!self || !source || !canReact(self, state.rules)) return;
    yield* ask("change", { id, change: { reactionUsed: true } });
    if (self.profile.character) return yield* report("GmTask.recoils", { name: self.name, source: source.name });
    // It runs from the source alone, whoever else is its enemy.
    const alone = withCombatants(
      state,
      state.combatants.map((each) => (each === source || !areEnemies(self, each) ? each : { ...each, hp: 0 })),
    );
    const mode = travelMode(self);
    const path = flightOf(alone, self, mode);
    const fits = (length: number): boolean =>
      "feet" in walkPath(state, self, { mode, path: path.slice(0, length) }, freshBudget());
    const length = path.findLastIndex((_cell, index) => fits(index + 1)) + 1;
    if (length > 0)
      yield* performMove(
        state,
        self,
        { type: "move", mode, path: path.slice(0, length) },
        { id, budget: freshBudget(), slotsBarred: false },
      );
  },
};
