import { boardOf } from "../../board/board.js";
import type { Body } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { hasFeature, travelMode } from "../creature/effective-stats.js";

/** Feet. A creature that walks no faster only flounders on land. */
const FLOUNDERING = 5;

/** It breathes only water, or has no other way to get about, and so never leaves it of its own accord. */
export function isWaterBound(creature: Combatant): boolean {
  const { walk, fly, swim } = creature.profile.speeds;
  return swim > 0 && ((fly === 0 && walk <= FLOUNDERING && swim > walk) || hasFeature(creature, "water-breathing"));
}

/** Where the map marks no water, a creature that cannot live without it shows that there is some, at least for itself. */
export function bringsWater(state: SimulationState, creature: Combatant): boolean {
  return !state.board.water?.length && isWaterBound(creature);
}

export function isWaterAt(state: SimulationState, { position: { x, y, z }, span }: Body): boolean {
  if (state.options.underwater) return true;
  if (z > 0 || !state.board.water) return false;
  const board = boardOf(state.board);
  return board.relief.isWater(board.indexOf(x, y), span);
}

/** A flier at the level of the surface is above it. */
export function isInWater(state: SimulationState, creature: Combatant): boolean {
  if (bringsWater(state, creature)) return true;
  if (!isWaterAt(state, creature)) return false;
  return state.options.underwater === true || creature.position.z < 0 || travelMode(creature) !== "fly";
}
