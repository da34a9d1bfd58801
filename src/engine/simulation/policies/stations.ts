/** The scripts find their own ways, so that no change to the planner's search can move a baseline. */
import FlatQueue from "flatqueue";
import { boardOf } from "../../board/board.js";
import { distanceField } from "../../board/distance-field.js";
import type { GridPosition } from "../../board/types.js";
import { highestWall } from "../../board/variants.js";
import { costOfDoor, doorsAtHand, doorStep } from "../../rules/movement/doors.js";
import { footingOf } from "../../rules/movement/footing.js";
import { LOW_WALL } from "../../rules/movement/locomotion.js";
import { doorsOnRoute, travellerOf, type Route } from "../../rules/movement/travel.js";
import { areEnemies, isInPlay } from "../../rules/creature/creature.js";
import { allowancesOf, MoveRules, type CellCost } from "../../rules/movement/move-rules.js";
import { isSlanted, paceOf, provokedBy, StepPrices } from "../../rules/movement/step-rules.js";
import { FEET_TOLERANCE, hasHold, stepBetween } from "../../rules/movement/walk-path.js";
import { has, travelMode } from "../../rules/creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { MoveStep, TurnAction, TurnBudget } from "../../model/turn.js";

/** A way that provokes is taken only where there is no other. */
const FEET_PER_PROVOCATION = 1000;

interface Waypoint {
  readonly position: GridPosition;
  readonly cellCost: CellCost;
  /** The rest describe the best way found so far. */
  price: number;
  feet: number;
  odd: boolean;
  provocations: number;
  previous?: Waypoint;
  settled: boolean;
}

function pathTo({ position, previous }: Waypoint): GridPosition[] {
  return previous ? [...pathTo(previous), position] : [];
}

/** A place where a creature can stop in this turn. */
export class Station {
  readonly #mover: Combatant;
  readonly #way: Waypoint | undefined;
  #self: Combatant | undefined;

  /** Without a way, it is where the creature stands. */
  constructor(mover: Combatant, way?: Waypoint) {
    this.#mover = mover;
    this.#way = way;
  }

  get position(): GridPosition {
    return (this.#way ?? this.#mover).position;
  }

  get span(): number {
    return this.#mover.span;
  }

  /** The creature, standing there. */
  get self(): Combatant {
    return (this.#self ??= { ...this.#mover, position: this.position });
  }

  /** The movement that it takes to get there. */
  get feet(): number {
    return this.#way?.feet ?? 0;
  }

  get provokes(): boolean {
    return (this.#way?.provocations ?? 0) > 0;
  }

  moves(): MoveStep[] {
    return this.#way ? [{ type: "move", mode: travelMode(this.#mover), path: pathTo(this.#way) }] : [];
  }
}

export function enemiesOf(state: SimulationState, self: Combatant): Combatant[] {
  return state.combatants.filter((other) => areEnemies(self, other) && isInPlay(other));
}

/** Those that provoke nothing come first, and among them the nearest. It climbs only as high as an enemy, a ledge or a low wall is. */
export function stationsOf(state: SimulationState, self: Combatant, budget: TurnBudget): Station[] {
  const mode = travelMode(self);
  const allowances = allowancesOf(state, self, budget);
  const limit = Math.max(...allowances) + FEET_TOLERANCE;
  const stations = [new Station(self)];
  if (limit < state.board.cellFeet) return stations;
  const moveRules = new MoveRules(state, self, mode, limit);
  const { board } = moveRules;
  const footing = footingOf(state);
  const isUneven =
    !footing.isFlat ||
    board.hasHeights ||
    state.options.underwater === true ||
    (mode !== "fly" && self.position.z !== 0);
  const heights = [self, ...enemiesOf(state, self)].map(({ position }) => position.z);
  const wall = board.hasHeights ? Math.ceil(highestWall(state.board, LOW_WALL) / state.board.cellFeet) : 0;
  const top = Math.max(...heights, footing.summit, wall);
  const bottom = Math.min(0, self.position.z, ...(isUneven ? heights : []));
  const climbs = (mode === "fly" || isUneven) && top > bottom ? [0, 1, -1] : [0];
  const prices = new StepPrices(board, { crawling: has(self, "prone") });
  const waypoints = new Map<number, Waypoint>();
  const waypointAt = (cell: number, z: number): Waypoint => {
    const key = cell * (top - bottom + 1) + z - bottom;
    let waypoint = waypoints.get(key);
    if (!waypoint) {
      const position = board.positionOf(cell, z);
      const cellCost = moveRules.at(position);
      waypoint = {
        position,
        cellCost,
        price: Infinity,
        feet: 0,
        odd: budget.oddDiagonal,
        provocations: 0,
        previous: undefined,
        settled: false,
      };
      waypoints.set(key, waypoint);
    }
    return waypoint;
  };

  const frontier = new FlatQueue<Waypoint>();
  frontier.push(waypointAt(board.indexOf(self.position.x, self.position.y), self.position.z), 0);
  for (let here: Waypoint | undefined; (here = frontier.pop());) {
    if (here.settled) continue;
    here.settled = true;
    const { position, cellCost, odd } = here;
    const strays = budget.mustApproach && moveRules.feetToEnemy(position) > moveRules.feetToEnemy(self.position);
    if (here.previous && cellCost.canStop && !strays) stations.push(new Station(self, here));
    if (here.feet + state.board.cellFeet > limit) continue;
    const cell = board.indexOf(position.x, position.y);
    // On uneven ground it may have to go straight up or down, and a wall may end at the next level.
    const columns = isUneven
      ? [
          cell,
          ...new Set(
            [0, 1].flatMap((up) =>
              moveRules.exitsFrom({ ...position, z: position.z + up }, moveRules.narrowSpan).map((exit) => exit >> 1),
            ),
          ),
        ]
      : moveRules.exitsFrom(position, moveRules.narrowSpan).map((exit) => exit >> 1);
    for (const to of columns) {
      for (const climb of climbs) {
        const z = position.z + climb;
        const next = z >= bottom && z <= top ? waypointAt(to, z) : undefined;
        const step = next && !next.settled && stepBetween(moveRules, position, next.position);
        if (!step || ((isUneven || climb === 0) && !hasHold(moveRules, position, next.position, next.cellCost)))
          continue;
        const { heading } = step;
        const feet = here.feet + prices.feet(cellCost, next.cellCost, heading, odd, step.through);
        const provokes = provokedBy(cellCost, next.cellCost, budget) !== 0;
        const provocations = here.provocations + Number(provokes);
        const price = feet + provocations * FEET_PER_PROVOCATION;
        if (feet > allowances[paceOf(cellCost, next.cellCost).speed]! + FEET_TOLERANCE || price >= next.price) continue;
        next.price = price;
        next.feet = feet;
        next.odd = odd !== isSlanted(heading);
        next.provocations = provocations;
        next.previous = here;
        frontier.push(next, price);
      }
    }
  }
  return stations;
}

function routeTo(state: SimulationState, self: Combatant, targets: readonly Combatant[]): Route {
  const { board, flying, water } = travellerOf(state, self, boardOf(state.board).hasHeights);
  const span = Math.max(1, self.span - 1);
  const beside: number[] = [];
  for (const target of targets) {
    for (let y = target.position.y - span; y <= target.position.y + target.span; y++) {
      for (let x = target.position.x - span; x <= target.position.x + target.span; x++) {
        if (!board.contains(x, y) || !board.fits(board.indexOf(x, y), span)) continue;
        if (board.hasLineOfEffect({ position: { x, y, z: 0 }, span }, target)) beside.push(board.indexOf(x, y));
      }
    }
  }
  return { board, span, targets, field: distanceField(board, beside, span, { flying, water, towards: true }) };
}

/** Feet of walking from a position to a place beside any of the targets, creatures aside. */
export function gapTo(
  state: SimulationState,
  self: Combatant,
  targets: readonly Combatant[],
): (from: GridPosition) => number {
  const { board, field } = routeTo(state, self, targets);
  const heightGap = (z: number): number => Math.min(...targets.map(({ position }) => Math.abs(position.z - z)));
  return ({ x, y, z }) => field.feetTo(board.indexOf(x, y)) + heightGap(z) * state.board.cellFeet;
}

/** The move that gets nearest to an enemy, if any gets nearer. */
export function advance(state: SimulationState, self: Combatant, stations: readonly Station[]): MoveStep[] {
  const gap = gapTo(state, self, enemiesOf(state, self));
  return leastBy(stations, (station) => gap(station.position))!.moves();
}

/** The walk to the next door on the way to an enemy and its opening, if that is free and within this move. */
export function openNextDoor(
  state: SimulationState,
  self: Combatant,
  budget: TurnBudget,
  stations: readonly Station[],
): TurnAction[] | undefined {
  if (costOfDoor(budget) !== "free" || !state.board.walls.some(({ door }) => door)) return undefined;
  const [doors] = doorsOnRoute(state, routeTo(state, self, enemiesOf(state, self)), self);
  const station =
    doors && stations.find((each) => doors.every((door) => doorsAtHand(state.board, each).includes(door)));
  return station && [...station.moves(), doorStep(doors, "free")];
}

/** The first of those that tie. */
export function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (best === undefined || value < least - FEET_TOLERANCE) [best, least] = [item, value];
  }
  return best;
}
