/** The scripts find their own ways, so that no change to the planner's search can move a baseline. */
import FlatQueue from "flatqueue";
import { boardOf } from "../../board/board.js";
import { distanceField } from "../../board/distance-field.js";
import type { GridPosition } from "../../board/types.js";
import { feetLeft } from "../../rules/budget.js";
import { areEnemies, isInPlay } from "../../rules/creature.js";
import { Footing } from "../../rules/footing.js";
import { TOLERANCE } from "../../rules/movement.js";
import { has, travelMode } from "../../rules/standing.js";
import type { Combatant, SimulationState } from "../../rules/state.js";
import type { MoveStep, TurnBudget } from "../../rules/turn.js";

/** A way that provokes is taken only where there is no other. */
const FEET_PER_PROVOCATION = 1000;

/** A place where a creature can stop in this turn. */
export interface Station {
  /** The creature, standing there. */
  readonly self: Combatant;
  readonly feet: number;
  readonly provokes: boolean;
  /** None if it is there already. */
  moves(): MoveStep[];
}

interface Waypoint {
  readonly position: GridPosition;
  readonly feet: number;
  readonly odd: boolean;
  readonly provocations: number;
  readonly previous?: Waypoint;
}

export function enemiesOf(state: SimulationState, self: Combatant): Combatant[] {
  return state.combatants.filter((other) => areEnemies(self, other) && isInPlay(other));
}

function pathTo({ position, previous }: Waypoint): GridPosition[] {
  return previous ? [...pathTo(previous), position] : [];
}

/** Those that provoke nothing come first, and among them the nearest. A flier climbs only as high as an enemy is. */
export function stationsOf(state: SimulationState, self: Combatant, budget: TurnBudget): Station[] {
  const mode = travelMode(self);
  const limit = feetLeft(self, mode, budget, state.rules);
  if (limit <= 0) return [{ self, feet: 0, provokes: false, moves: () => [] }];
  const footing = new Footing(state, self, mode, limit);
  const { board } = footing;
  const top = Math.max(self.position.z, ...enemiesOf(state, self).map(({ position }) => position.z));
  const climbs = mode === "fly" && top > 0 ? [0, 1, -1] : [0];
  const crawling = has(self, "prone") ? 1 : 0;
  const keyOf = ({ x, y, z }: GridPosition): number => board.indexOf(x, y) * (top + 1) + z;
  const footholds = new Map<number, ReturnType<Footing["at"]>>();
  const footholdAt = (position: GridPosition): ReturnType<Footing["at"]> => {
    if (!footholds.has(keyOf(position))) footholds.set(keyOf(position), footing.at(position));
    return footholds.get(keyOf(position))!;
  };

  const stations: Station[] = [];
  const settled = new Set<number>();
  const frontier = new FlatQueue<Waypoint>();
  frontier.push({ position: self.position, feet: 0, odd: budget.oddDiagonal, provocations: 0 }, 0);
  for (let here: Waypoint | undefined; (here = frontier.pop());) {
    const waypoint = here;
    const { position, feet, odd, provocations, previous } = waypoint;
    if (settled.has(keyOf(position))) continue;
    settled.add(keyOf(position));
    const foothold = footholdAt(position);
    const strays = budget.mustApproach && footing.feetToEnemy(position) > footing.feetToEnemy(self.position);
    if (!previous || (foothold.canStop && !strays)) {
      const moves = (): MoveStep[] => (previous ? [{ type: "move", mode, path: pathTo(waypoint) }] : []);
      stations.push({ self: { ...self, position }, feet, provokes: provocations > 0, moves });
    }
    for (const { to, diagonal } of board.stepsFrom(board.indexOf(position.x, position.y), footing.narrowSpan)) {
      for (const climb of climbs) {
        const next = board.positionOf(to, position.z + climb);
        if (next.z < 0 || next.z > top || settled.has(keyOf(next))) continue;
        const stride = board.stepFeet(diagonal, climb !== 0, odd);
        if (feet + stride > limit + TOLERANCE) continue;
        const ahead = footholdAt(next);
        const total = feet + stride * (ahead.factor + crawling);
        if (total > limit + TOLERANCE || ahead.fearDistance < foothold.fearDistance) continue;
        const provoked = provocations + Number(!budget.disengaged && (foothold.watched & ~ahead.withinReach) !== 0);
        const turned = odd !== (diagonal || climb !== 0);
        const reached = { position: next, feet: total, odd: turned, provocations: provoked, previous: waypoint };
        frontier.push(reached, total + provoked * FEET_PER_PROVOCATION);
      }
    }
  }
  return stations;
}

/** Feet of walking from a position to a place beside any of the targets, creatures aside. */
export function gapTo(
  state: SimulationState,
  self: Combatant,
  targets: readonly Combatant[],
): (from: GridPosition) => number {
  const board = boardOf(state.board);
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
  const field = distanceField(board, beside, span, { flying: travelMode(self) === "fly" });
  const heightGap = (z: number): number => Math.min(...targets.map(({ position }) => Math.abs(position.z - z)));
  return ({ x, y, z }) => field.feetTo(board.indexOf(x, y)) + heightGap(z) * state.board.cellFeet;
}

/** The move that gets nearest to an enemy, if any gets nearer. */
export function advance(state: SimulationState, self: Combatant, stations: readonly Station[]): MoveStep[] {
  const gap = gapTo(state, self, enemiesOf(state, self));
  return leastBy(stations, (station) => gap(station.self.position))!.moves();
}

/** The first of those that tie. */
export function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (best === undefined || value < least - TOLERANCE) [best, least] = [item, value];
  }
  return best;
}
