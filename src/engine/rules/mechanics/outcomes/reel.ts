import { boardOf } from "../../../board/board.js";
import { amount, kind } from "../../../model/shapes.js";
import type { Combatant, SimulationState } from "../../../model/state.js";
import { isPresent } from "../../creature/creature.js";
import { isGrappledBy } from "../../creature/nearness.js";
import { findAlive, read } from "../../procedure/look.js";
import { push } from "../../procedure/move.js";
import type { OutcomeMechanic } from "../outcome.js";

/** The target pulls each creature that it grapples up to this many feet straight towards itself. */
const schema = kind("reel", { feet: amount });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  *perform({ feet }, { id }) {
    const state = yield* read();
    const holder = findAlive(state, id);
    for (const held of holder ? heldInPlay(state, holder) : []) yield* push(held.id, id, -feet);
  },
};

/** Nearest first, so that none is in the way of the next for longer than it must be. */
export function heldInPlay(state: SimulationState, holder: Combatant): Combatant[] {
  const board = boardOf(state.board);
  return state.combatants
    .filter((other) => isPresent(other) && isGrappledBy(other, holder.id))
    .sort((a, b) => board.distance(holder, a) - board.distance(holder, b));
}
