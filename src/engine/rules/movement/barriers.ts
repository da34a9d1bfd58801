/** The solid walls that zones raise. A table puts them on its board, where they stop steps, shots and sight like any other. */
import { boardOf } from "../../board/board.js";
import type { BoardData, Point, Wall } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { areEnemies, isInPlay } from "../creature/creature.js";
import type { Zone } from "../mechanics/modifiers/zone.js";
import { zonesOf } from "../perception/zones.js";

const SIDES_OF_A_RING = 12;

function wallsOf({ barrier, placement }: Zone, { cellFeet }: BoardData): Wall[] {
  if (!barrier || !placement) return [];
  const { area, origin, direction } = placement;
  const size = area.size / cellFeet;
  const at = (angle: number, along: number, aside = 0): Point => ({
    x: origin.x + along * Math.cos(angle) - aside * Math.sin(angle),
    y: origin.y + along * Math.sin(angle) + aside * Math.cos(angle),
  });
  const corners =
    area.shape === "wall"
      ? [at(direction, -size / 2, 0.5), at(direction, size / 2, 0.5)]
      : Array.from({ length: SIDES_OF_A_RING + 1 }, (_, n) =>
          at((2 * Math.PI * (n % SIDES_OF_A_RING)) / SIDES_OF_A_RING, size),
        );
  const sight = barrier.opaque ? "blocked" : "open";
  return corners
    .slice(1)
    .map((to, n) => ({ from: corners[n]!, to, solid: true, sight, top: barrier.height, conjured: true }));
}

export function ownWallsOf({ walls }: BoardData): Wall[] {
  return walls.filter(({ conjured }) => !conjured);
}

/** The latest board that was made from each, so that a table which is read again keeps its caches. */
const raised = new WeakMap<BoardData, { readonly key: string; readonly board: BoardData }>();

/** The state with the walls of its zones on its board, and no others that were conjured. */
export function withBarriers(state: SimulationState): SimulationState {
  const { board } = state;
  const walls = zonesOf(state).flatMap(({ zone }) => wallsOf(zone, board));
  const key = JSON.stringify(walls);
  if (key === JSON.stringify(board.walls.filter(({ conjured }) => conjured))) return state;
  if (raised.get(board)?.key !== key)
    raised.set(board, { key, board: { ...board, walls: [...ownWallsOf(board), ...walls] } });
  return { ...state, board: raised.get(board)!.board };
}

/** The creature is wholly inside the zone's ring. */
export function isEnclosed({ board }: SimulationState, { barrier, placement }: Zone, creature: Combatant): boolean {
  if (!barrier || placement?.area.shape !== "sphere") return false;
  const { origin, area } = placement;
  const centres = boardOf(board).centresOf(creature);
  return (
    creature.span <= area.size / board.cellFeet &&
    centres.every(({ x, y }) => Math.hypot(x - origin.x, y - origin.y) * board.cellFeet < area.size)
  );
}

/** A ring is there to divide its maker's enemies, and is let go once none is left outside. */
export function hasServed(state: SimulationState, maker: Combatant, zone: Zone | undefined): boolean {
  return (
    zone?.barrier !== undefined &&
    state.combatants.every((other) => !areEnemies(maker, other) || !isInPlay(other) || isEnclosed(state, zone, other))
  );
}
