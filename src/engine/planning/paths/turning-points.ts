/**
 * Some steps change the table that the search takes for granted: a door opens, a jump ends in a fall, a grappled
 * creature is moved. The search never takes them. The one way to each that looks best is found here, and the rest of
 * the turn is then searched anew from there.
 */
import { doorsOf, middleOf } from "../../board/doors.js";
import type { Body, GridPosition, Wall } from "../../board/types.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnAction, TurnBudget } from "../../model/turn.js";
import { moved, statusEffect, withCombatant } from "../../rules/creature/creature.js";
import { has } from "../../rules/creature/effective-stats.js";
import { heldBy, ridersOf, seatOf } from "../../rules/movement/company.js";
import { costOfDoor, doorsAtHand, doorStep, mayOpen, opensDoors, withDoorsOpened } from "../../rules/movement/doors.js";
import { footingOf } from "../../rules/movement/footing.js";
import { draggedTo, fallingDamage } from "../../rules/movement/forced.js";
import { doorsOnRoute } from "../../rules/movement/travel.js";
import { walkPath } from "../../rules/movement/walk-path.js";
import { isWaterAt } from "../../rules/movement/water.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { damageOfFall, zonesAt } from "../../scoring/estimate/landing.js";
import type { PositionScorer } from "../../scoring/position/position.js";
import { stepsOf } from "../explain/rehearsal.js";
import type { TurnCandidate } from "../search/candidate.js";
import type { TurnSearch } from "../search/search.js";
import { DRAG, FEET_PER_TOLL } from "../search/tuning.js";
import { pathOf, type Arrival } from "./flood.js";

export interface TurnSoFar {
  readonly appraisal: Appraisal;
  readonly scorer: PositionScorer;
  readonly search: TurnSearch;
  readonly budget: TurnBudget;
}

export function isTurningPoint(step: TurnAction): boolean {
  return step.type === "door" || (step.type === "move" && (step.mode === "jump" || step.drags === true));
}

/** The one with the lowest finite price. */
function cheapest<Item>(items: readonly Item[], priceOf: (item: Item) => number): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const price = priceOf(item);
    if (price < least) [best, least] = [item, price];
  }
  return best;
}

const trouble = ({ effort, toll }: Arrival): number => effort + FEET_PER_TOLL * toll;

function stepsTo({ appraisal, search, budget }: TurnSoFar, candidate: TurnCandidate, arrival: Arrival): TurnAction[] {
  return stepsOf(appraisal, { candidate, arrival }, budget, search.ground.mode);
}

/** The next on its route, or for one that flees, the nearest that leads away from its enemies. */
function doorsAhead({ appraisal, scorer }: TurnSoFar): Wall[] {
  const { state, self, board, enemies } = appraisal;
  const feet = 2 * appraisal.strideOf(self);
  if (!scorer.fleeing) {
    const route = scorer.attraction.route;
    const [doors = []] = route ? doorsOnRoute(state, route, self, feet / state.board.cellFeet + 1) : [];
    return doors;
  }
  const cellsTo = (door: Wall, body: Body): number => {
    const [a, b] = [middleOf(door), board.centreOf(body)];
    return Math.hypot(a.x - b.x, a.y - b.y);
  };
  const isWayOut = (door: Wall): boolean =>
    mayOpen(self, door) && enemies.every((enemy) => cellsTo(door, enemy) > cellsTo(door, self));
  const door = cheapest(state.board.walls.filter(isWayOut), (each) => cellsTo(each, self));
  return door && cellsTo(door, self) * state.board.cellFeet <= feet ? [door] : [];
}

function throughDoor(turn: TurnSoFar): TurnAction[] | undefined {
  const { appraisal, scorer, search } = turn;
  const { state, self, board } = appraisal;
  if (board.isOpen || doorsOf(state.board).length === 0 || !costOfDoor(turn.budget) || !opensDoors(self))
    return undefined;
  const doors = doorsAhead(turn);
  if (doors.length === 0) return undefined;
  const middle = middleOf(doors[0]!);
  const priceOf = (arrival: Arrival): number => {
    const { x, y } = board.centreOf(arrival.place);
    const cells = Math.hypot(x - middle.x, y - middle.y);
    const atHand = cells > self.span + 2 ? [] : doorsAtHand(state.board, arrival.place);
    if (!doors.every((door) => atHand.includes(door))) return Infinity;
    // From straight in front of the door it sees most of what is behind.
    return trouble(arrival) + (scorer.fleeing ? 0 : scorer.attraction.feetFrom(arrival.place)) + 2 * cells;
  };
  for (const lead of search.leads) {
    const cost = costOfDoor(lead.budget);
    const arrival = cost && cheapest(search.wholeLegFrom(lead), priceOf);
    if (arrival) return [...stepsTo(turn, lead, arrival), doorStep(doors, cost)];
  }
  return undefined;
}

/** Only a jump that hurts is one. A smaller drop is a step like any other. */
function offLedge(turn: TurnSoFar): TurnAction[] | undefined {
  const { appraisal, scorer, search } = turn;
  const { state, self, board } = appraisal;
  const footing = footingOf(state);
  if (self.profile.speeds.fly > 0 || !fallingDamage(self.position.z * state.board.cellFeet)) return undefined;
  for (const lead of search.leads) {
    const jumps = search.wholeLegFrom(lead).flatMap((arrival) => {
      const { position } = arrival.place;
      const columns = board.exitsFrom(board.indexOf(position.x, position.y), self.span, position.z);
      return columns.flatMap((exit) => {
        const edge = board.positionOf(exit >> 1, position.z);
        const z = footing.surfaceUnder({ position: edge, span: self.span }, self.id);
        if (!fallingDamage((position.z - z) * state.board.cellFeet)) return [];
        const path = Array.from({ length: position.z - z }, (_, n): GridPosition => ({ ...edge, z: edge.z - 1 - n }));
        const onward = scorer.attraction.feetFrom({ position: path.at(-1)!, span: self.span });
        return {
          arrival,
          step: { type: "move", mode: "jump", path } as const,
          price: trouble(arrival) + (scorer.fleeing ? 0 : onward),
        };
      });
    });
    const isLegal = ({ arrival, step }: (typeof jumps)[number]): boolean => {
      const budget = { ...lead.budget, feetMoved: lead.budget.feetMoved + arrival.feet };
      return "feet" in walkPath(state, moved(lead.projection.self, arrival.place.position), step, budget);
    };
    const jump = jumps
      .filter(({ price }) => price < Infinity)
      .sort((a, b) => a.price - b.price)
      .find(isLegal);
    if (jump) return [...stepsTo(turn, lead, jump.arrival), jump.step];
  }
  return undefined;
}

/** Away from the captive's friends, into water that only the grappler is at home in, or into a zone. */
function dragging({ appraisal, search }: TurnSoFar): TurnAction[] | undefined {
  const { state, self, board, enemies } = appraisal;
  const held = heldBy(state, self);
  const [captive] = held;
  const [lead] = captive ? search.leads : [];
  if (!captive || !lead || lead.action || search.ground.mode === "fly") return undefined;
  const rescuers = enemies.filter(({ id }) => !held.some((each) => each.id === id));
  const worthOf = (body: Body): number =>
    Math.min(DRAG.farEnough, ...rescuers.map((enemy) => board.distance(body, enemy))) +
    (self.profile.speeds.swim > 0 && isWaterAt(state, body) ? DRAG.intoWater : 0) -
    FEET_PER_TOLL * zonesAt(appraisal, captive, body.position);
  const here = worthOf(self);
  const arrival = cheapest(search.wholeLegFrom(lead, true), (each) => {
    const gain = worthOf(each.place) - here - FEET_PER_TOLL * each.toll;
    const isLevel = gain > 0 && pathOf(each).every(({ z }) => z === self.position.z);
    return isLevel ? each.effort / DRAG.farEnough - gain : Infinity;
  });
  if (!arrival) return undefined;
  const path = pathOf(arrival);
  const { mode } = search.ground.placeAt(board.indexOf(path[0]!.x, path[0]!.y), path[0]!.z).cellCost;
  return [{ type: "move", mode, path, drags: true }];
}

/** Each is the start of a plan, and ends with its turning point. One that `isBusy` with an enemy has no use for a door or a jump. */
export function turningPoints(turn: TurnSoFar, isBusy: boolean): TurnAction[][] {
  return [...(isBusy ? [] : [throughDoor(turn), offLedge(turn)]), dragging(turn)].filter(
    (steps) => steps !== undefined,
  );
}

/** The table after steps that end with a turning point, and the damage to expect from them. `self` is as they leave it, but for a fall. */
export function afterTurningPoint(
  state: SimulationState,
  self: Combatant,
  steps: readonly TurnAction[],
): { state: SimulationState; damage: number } {
  const step = steps.at(-1)!;
  const mount = state.combatants.find(({ id }) => id === self.id)!;
  let after = ridersOf(state, mount).reduce(
    (table, rider) => withCombatant(table, moved(rider, seatOf(state, rider, mount, self.position))),
    withCombatant(state, self),
  );
  if (step.type === "door") return { state: { ...after, board: withDoorsOpened(state.board, step.doors) }, damage: 0 };
  if (step.type !== "move") return { state: after, damage: 0 };
  for (const held of step.drags ? heldBy(state, self) : []) {
    const position = draggedTo(after, held, self, [mount.position, ...step.path]);
    if (position) after = withCombatant(after, moved(held, position));
  }
  const damage = step.mode === "jump" ? damageOfFall(self, step.path.length * state.board.cellFeet) : 0;
  const landsProne = damage > 0 && !has(self, "prone");
  if (landsProne) after = withCombatant(after, moved(self, self.position, [...self.effects, statusEffect("prone")]));
  return { state: after, damage };
}
