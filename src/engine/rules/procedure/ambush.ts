/** When a creature comes within range of those who wait for it, as with a readied attack. */
import type { GridPosition } from "../../board/types.js";
import type { TriggerEvent } from "../../model/event.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areEnemies, isInPlay, moved, withCombatant } from "../creature/creature.js";
import { withGrantedReactions } from "../economy/ready.js";
import { availableReactions } from "../targeting/reaction-options.js";
import type { TurnInPlay } from "./action-context.js";
import { raiseEvent } from "./events.js";
import { read } from "./look.js";
import type { Procedure } from "./run.js";

const arrivalOf = (by: string): TriggerEvent => ({ event: "comes-in-range", by, targets: [] });

export function waitersIn({ combatants }: SimulationState): Combatant[] {
  return combatants.filter(
    (each) => !each.dead && withGrantedReactions(each).some(({ when }) => when?.event === "comes-in-range"),
  );
}

function hasInSights(state: SimulationState, waiter: Combatant, other: Combatant): boolean {
  return (
    areEnemies(waiter, other) && isInPlay(other) && availableReactions(state, waiter.id, arrivalOf(other.id)).length > 0
  );
}

/** For each creature that waits, how many cells of the path have been entered when it first has the mover in its sights. */
export function ambushesOn(
  state: SimulationState,
  mover: Combatant,
  path: readonly GridPosition[],
): { index: number; by: string }[] {
  return waitersIn(state).flatMap((waiter) => {
    const first = path.findIndex((position) => {
      const there = moved(mover, position);
      return hasInSights(withCombatant(state, there), waiter, there);
    });
    return first < 0 ? [] : { index: first + 1, by: waiter.id };
  });
}

/** Offers their reactions against a creature where it stands, by default to all who wait. Says whether any was taken. */
export function* springAmbush(id: string, reactors?: readonly string[], turn?: TurnInPlay): Procedure<boolean> {
  const waiters = reactors ?? waitersIn(yield* read()).map((waiter) => waiter.id);
  return waiters.length > 0 && (yield* raiseEvent(arrivalOf(id), { reactors: waiters, turn })).taken.length > 0;
}

/** After a step that is no move: against whoever took it, and whomever it has laid open, as a door or a push may. */
export function* springAmbushesSince(before: SimulationState, id: string, turn?: TurnInPlay): Procedure<boolean> {
  let sprung = false;
  for (const waiter of waitersIn(before)) {
    if (waiter.id === id) continue;
    const exposed = before.combatants.filter((other) => other.id !== id && !hasInSights(before, waiter, other));
    for (const other of [id, ...exposed.map((each) => each.id)])
      if (yield* springAmbush(other, [waiter.id], turn)) sprung = true;
  }
  return sprung;
}
