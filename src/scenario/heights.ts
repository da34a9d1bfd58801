/** A file may set a fight above or below its own zero, while the engine counts every height from the floor. */
import { floorUnder } from "../engine/board/floor.js";
import type { Effect } from "../engine/model/effect.js";
import { type Combatant, type SimulationState, withPlaces } from "../engine/model/state.js";
import type { Scenario } from "./format.js";

export function raised<Placed extends { readonly z: number }>(placed: Placed, cells: number): Placed {
  return { ...placed, z: placed.z + cells };
}

function raisedEffect(effect: Effect, cells: number): Effect {
  const modifiers = effect.modifiers?.map((modifier) =>
    modifier.kind === "zone" && modifier.placement
      ? { ...modifier, placement: raised(modifier.placement, cells) }
      : modifier,
  );
  return modifiers ? { ...effect, modifiers } : effect;
}

/** A map that gives heights of its own, or water to be deep in, has its floor at zero. */
export function onTheFloor(
  { walls = [], ledges, water, options }: Scenario,
  combatants: readonly Combatant[],
): readonly Combatant[] {
  if (ledges ?? water ?? (options?.underwater || walls.some(({ top, bottom }) => (top ?? bottom) !== undefined)))
    return combatants;
  const depth = -floorUnder(
    combatants.map(({ position, profile }) => ({ height: position.z, walks: profile.speeds.fly === 0 })),
  );
  if (depth === 0) return combatants;
  return combatants.map(({ position, lastSeenAt, orders, effects, ...creature }) => ({
    ...creature,
    position: raised(position, depth),
    lastSeenAt: lastSeenAt && raised(lastSeenAt, depth),
    orders: orders && withPlaces(orders, (place) => raised(place, depth)),
    effects: effects.map((effect) => raisedEffect(effect, depth)),
  }));
}

/** The height that the file gives to the floor of the state that was made from it. */
export function floorOfScenario({ tokens }: Scenario, { combatants }: SimulationState): number {
  return (tokens[0]!.at[2] ?? 0) - combatants[0]!.position.z;
}
