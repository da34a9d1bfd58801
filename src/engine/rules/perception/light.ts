/** The light on a creature: the map's, and what creatures carry, shed or keep up. */
import { emanationOf } from "../../board/areas.js";
import { type Board, boardOf } from "../../board/board.js";
import { type Light, type LightMap, lightMapOf, LIGHTS, type PassingLights } from "../../board/light-map.js";
import type { Glow, LightSource } from "../../board/lighting.js";
import type { AreaPlacement, Body, GridPosition } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { isInPlay, isPresent } from "../creature/creature.js";
import { statsOf } from "../creature/effective-stats.js";

/** What helps and hinders sight, beyond the map's own light. */
export interface Surroundings extends PassingLights {
  readonly map: LightMap;
  /** Fog, ink and smoke, which no light helps with. */
  readonly fogs: readonly AreaPlacement[];
  /** There is fog or magical darkness somewhere, which may hide what lies behind it. */
  readonly isVeiled: boolean;
  /** Everything is in bright light. */
  readonly isClear: boolean;
  /** Those who carry, shed or keep up any of it. */
  readonly bearers: readonly Combatant[];
}

function bearsAny(creature: Combatant): boolean {
  if (creature.hidden) return false;
  if (creature.light) return true;
  const { glows, zones } = statsOf(creature);
  return glows.length > 0 || zones.some(({ zone }) => zone.obscures || zone.darkness);
}

function carried(board: Board, glow: Glow, bearer: Body): LightSource {
  return { glow, origin: board.centreOf(bearer), z: bearer.position.z, rim: bearer.span / 2 };
}

function gather(board: Board, map: LightMap, bearers: readonly Combatant[]): Surroundings {
  const sources: LightSource[] = [];
  const darknesses: AreaPlacement[] = [];
  const fogs: AreaPlacement[] = [];
  for (const bearer of bearers) {
    const { glows, zones } = statsOf(bearer);
    // A torch burns on where its bearer fell.
    if (bearer.light) sources.push(carried(board, bearer.light, bearer));
    if (isPresent(bearer)) for (const glow of glows) sources.push(carried(board, glow, bearer));
    for (const { zone } of isInPlay(bearer) ? zones : []) {
      const placement = zone.placement ?? emanationOf(board, zone.area, bearer);
      if (zone.obscures) fogs.push(placement);
      if (zone.darkness) darknesses.push(placement);
    }
  }
  const { ambient, patches } = map.lighting;
  const isVeiled = fogs.length + darknesses.length > 0 || map.hasDarkness || sources.some(({ glow }) => glow.darkness);
  const isClear = !isVeiled && ambient === "bright" && !patches;
  return { map, sources, darknesses, fogs, isVeiled, isClear, bearers };
}

const known = new WeakMap<SimulationState, Surroundings>();

/** Sight is tested very often, so this is kept for as long as the state is. */
export function surroundingsOf(state: SimulationState): Surroundings {
  let found = known.get(state);
  if (!found) {
    const map = lightMapOf(state.board, state.lighting);
    known.set(state, (found = gather(boardOf(state.board), map, state.combatants.filter(bearsAny))));
  }
  return found;
}

/** A plan tries a creature in many places while the state has it in one, and its torch goes with it. */
export function surroundingsWith(state: SimulationState, one: Combatant, other = one): Surroundings {
  const standing = surroundingsOf(state);
  const { bearers, map } = standing;
  const isElsewhere = ({ id, position }: Combatant): boolean =>
    (id === one.id && position !== one.position) || (id === other.id && position !== other.position);
  if (bearers.length === 0 || !bearers.some(isElsewhere)) return standing;
  const placed = bearers.map((bearer) => (bearer.id === one.id ? one : bearer.id === other.id ? other : bearer));
  return gather(boardOf(state.board), map, placed);
}

/** The cells that a creature really takes. */
export function placesOf(board: Board, body: Body): GridPosition[] {
  if (body.span === 1) return [body.position];
  const cells = board.centresOf(body).map((centre) => board.cellAt(centre));
  return cells.filter((cell) => cell >= 0).map((cell) => board.positionOf(cell, body.position.z));
}

/** That of its brightest cell. */
export function lightOn(state: SimulationState, creature: Combatant): Light {
  if (surroundingsOf(state).isClear) return "bright";
  const around = surroundingsWith(state, creature);
  if (creature.span === 1) return around.map.at(creature.position, around);
  const lights = placesOf(boardOf(state.board), creature).map((place) => around.map.at(place, around));
  return LIGHTS.find((light) => lights.includes(light)) ?? "dark";
}

export function isInSunlight(state: SimulationState, creature: Combatant): boolean {
  const { sunlight } = state.options;
  if (sunlight && surroundingsOf(state).isClear) return true;
  const around = surroundingsWith(state, creature);
  if (!sunlight && around.sources.length + around.map.lighting.lamps.length === 0) return false;
  return placesOf(boardOf(state.board), creature).some((place) => around.map.isSunlit(place, around, sunlight));
}
