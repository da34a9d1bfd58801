import type { Action } from "../../../model/action.js";
import { kind, text } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import type { ActionStep } from "../../../model/turn.js";
import { combatantOf } from "../../creature/creature.js";
import { nameOfAction } from "../../creature/names.js";
import { canAfford } from "../../economy/budget.js";
import { carryOut } from "../../procedure/action.js";
import { findAlive, read, report } from "../../procedure/look.js";
import { isUnderWay, underWay } from "../../procedure/run.js";
import { canAim, stepFor } from "../../targeting/reaction-options.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The owner uses another of its actions, for what that spends and no more. */
const schema = kind("use", { key: text });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ key }, { id: aimedId, context: { id, turn, answering } }) {
    const state = yield* read();
    const self = findAlive(state, id);
    const aimed = findAlive(state, aimedId === id ? answering?.event.by : aimedId);
    const sequel = self && !isUnderWay(state, id, key) ? sequelOf(state, self, key, aimed) : undefined;
    if (!self || !sequel) return;
    const { action, step } = sequel;
    const targets = step.targets.map((each) => combatantOf(state, each).name);
    yield* report("Play.usesOn", { name: self.name, action: nameOfAction(action), targets });
    yield* underWay(id, key, carryOut(id, action, step, turn));
  },
};

/** An attack is made on the creature that is aimed at. Anything else falls on another enemy if that one is out of reach. */
export function sequelOf(
  state: SimulationState,
  self: Combatant,
  key: string,
  aimed: Combatant | undefined,
): { action: Action; step: ActionStep } | undefined {
  const action = self.profile.actions.find((each) => each.key === key);
  if (!action || !canAfford(self, action)) return undefined;
  const others = action.attack ? [] : state.combatants;
  const target = [aimed, ...others].find((each) => each?.hp && canAim(state, self, action, each));
  const step = target && stepFor(state, self, action, target.id);
  return step?.targets.length ? { action, step } : undefined;
}
