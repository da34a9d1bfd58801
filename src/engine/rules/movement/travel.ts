/** How a creature gets about over several turns: on which board its routes run, and how fast it is where it stands. */
import type { Board } from "../../board/board.js";
import { boardOf } from "../../board/board.js";
import type { DistanceField, WaterFactors } from "../../board/distance-field.js";
import { doorsAcross } from "../../board/passages.js";
import type { Body, Wall } from "../../board/types.js";
import { bare, levelled } from "../../board/variants.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { hasFeature, speedOf, travelMode } from "../creature/effective-stats.js";
import { boardOpenedBy, doorsAtHand } from "./doors.js";
import { canClimbWalls } from "./footing.js";
import { LOW_WALL } from "./locomotion.js";
import { isInWater, isWaterBound } from "./water.js";

/** Feet. A wall of this height is hardly worth going round. */
const HURDLE = 5;

export interface Traveller {
  /** Without the doors that it opens, and the walls that it gets over or through. */
  readonly board: Board;
  readonly flying: boolean;
  readonly water?: WaterFactors;
}

function waterFactorsOf(state: SimulationState, creature: Combatant): WaterFactors | undefined {
  if (!state.board.water?.length || state.options.underwater) return undefined;
  if (isWaterBound(creature) && isInWater(state, creature)) return { wet: 1, dry: Infinity };
  return creature.profile.speeds.swim > 0 ? undefined : { wet: 2, dry: 1 };
}

/** `atAnyCost` is for one that has no other route: it then climbs every wall that it can, or glides under them. */
export function travellerOf(state: SimulationState, creature: Combatant, atAnyCost = false): Traveller {
  const flying = travelMode(creature) === "fly";
  const water = flying ? undefined : waterFactorsOf(state, creature);
  if (boardOf(state.board).isOpen) return { board: boardOf(state.board), flying, water };
  if (hasFeature(creature, "incorporeal") || (atAnyCost && hasFeature(creature, "earth-glide")))
    return { board: boardOf(bare(state.board)), flying, water };
  const opened = boardOpenedBy(state, creature);
  if (!boardOf(opened).hasHeights) return { board: boardOf(opened), flying, water };
  const ceiling = state.board.ceiling * state.board.cellFeet;
  const [easily, atMost] = canClimbWalls(creature) ? [LOW_WALL, ceiling] : [HURDLE, LOW_WALL];
  const feet = creature.profile.speeds.fly > 0 ? ceiling : atAnyCost ? atMost : easily;
  return { board: boardOf(levelled(opened, Math.min(feet, ceiling))), flying, water };
}

/** Feet that it covers in a turn, where it is. */
export function speedHere(state: SimulationState, creature: Combatant): number {
  const speed = speedOf(creature, travelMode(creature), state.rules);
  if (!isInWater(state, creature)) return speed;
  return creature.profile.speeds.swim > 0 ? speedOf(creature, "swim", state.rules) : speed / 2;
}

/** A route along a field of distances towards some targets, on the board of a traveller `span` cells across. */
export interface Route {
  readonly board: Board;
  readonly field: DistanceField;
  readonly span: number;
  readonly targets: readonly Body[];
}

/** Each set of shut doors that bars a step of the route, in order, within so many steps. */
export function* doorsOnRoute(
  state: SimulationState,
  route: Route,
  from: Body,
  mostSteps = Infinity,
): Generator<Wall[]> {
  const { field, span, targets } = route;
  const board = boardOf(state.board);
  let cell = board.indexOf(from.position.x, from.position.y);
  let left = field.feetTo(cell);
  for (let steps = 0; left > 0; steps++) {
    if (steps >= mostSteps || left === Infinity) return;
    const open = board.exitsFrom(cell, span);
    // Of equal ways, it takes one that is open.
    const feetBy = (exit: number): number =>
      field.feetTo(exit >> 1, left) + (open.includes(exit) ? 0 : Number.EPSILON * left);
    const exit = route.board.exitsFrom(cell, span).toSorted((a, b) => feetBy(a) - feetBy(b))[0];
    if (exit === undefined || !(field.feetTo(exit >> 1, left) < left)) return;
    const here = { position: board.positionOf(cell), span };
    cell = exit >> 1;
    left = field.feetTo(cell);
    const doors = open.includes(exit) ? [] : doorsAcross(board, route.board, here, board.positionOf(cell));
    if (doors.length > 0) yield doors;
  }
  // The route ends beside a target, which may stand just behind a door.
  const end = { position: board.positionOf(cell), span };
  const beside = targets.filter((target) => board.geometry.gap(end, target) <= 1);
  if (beside.some((target) => board.hasLineOfEffect(end, target))) return;
  const between = doorsAtHand(state.board, end).filter((door) =>
    beside.some((target) => doorsAtHand(state.board, target).includes(door)),
  );
  if (between.length > 0) yield between.slice(0, 1);
}
