import { boardOf } from "../../board/board.js";
import { pushPath } from "../../board/push.js";
import type { GridPosition } from "../../board/types.js";
import { isUp, findCombatant, moved } from "../creature/creature.js";
import { walkPath } from "../movement/walk-path.js";
import { has, speedOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { MoveStep } from "../../model/turn.js";
import { isInZone } from "../perception/zones.js";
import { alive, findAlive, read, report } from "./look.js";
import type { TurnInPlay } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { fireZones, zonesFor } from "./zones.js";
import { raiseEvent } from "./events.js";

export function isAt({ position }: Combatant, { x, y, z }: GridPosition): boolean {
  return position.x === x && position.y === y && position.z === z;
}

function enterZones(before: Combatant): Procedure<boolean> {
  return fireZones(before.id, "enter", (zone, state) => !isInZone(state, zone, before));
}

export function* teleport(id: string, destination: GridPosition): Procedure {
  const creature = yield* alive(id);
  if (!creature) return;
  yield* ask("move", { id, path: [destination], mode: "teleport" });
  yield* enterZones(creature);
}

export function* swapPlaces(first: Combatant, second: Combatant): Procedure {
  yield* ask("move", { id: first.id, path: [second.position], mode: "forced" });
  yield* ask("move", { id: second.id, path: [first.position], mode: "forced" });
  yield* enterZones(first);
  yield* enterZones(second);
}

/** Negative feet pull. Forced movement provokes nothing. */
export function* push(id: string, byId: string, feet: number): Procedure {
  const state = yield* read();
  const creature = findAlive(state, id);
  const source = findCombatant(state, byId);
  if (!creature || !source || creature === source) return;
  const blockers = state.combatants.filter((other) => other !== creature && !other.dead && !other.hidden);
  const path = pushPath(boardOf(state.board), creature, source, feet, blockers);
  if (path.length === 0) return;
  yield* ask("move", { id, path, mode: "forced" });
  yield* report(feet > 0 ? "Play.pushed" : "Play.pulled", {
    name: creature.name,
    feet: path.length * state.board.cellFeet,
  });
  yield* enterZones(creature);
}

/** How many cells of the path have been entered each time that the creature steps into a zone. */
function zoneEntries(state: SimulationState, mover: Combatant, path: readonly GridPosition[]): number[] {
  return zonesFor(state, mover, "enter").flatMap((zone) => {
    const inside = [mover.position, ...path].map((position) => isInZone(state, zone, moved(mover, position)));
    const entry = inside.findIndex((isInside, index) => isInside && inside[index - 1] === false);
    return entry < 0 ? [] : [entry];
  });
}

function movesAsBefore(state: SimulationState, before: Combatant, now: Combatant, { mode }: MoveStep): boolean {
  if (!isUp(now) || has(now, "prone") !== has(before, "prone")) return false;
  if (has(now, "frightened") && !has(before, "frightened")) return false;
  return speedOf(now, mode, state.rules) >= speedOf(before, mode, state.rules);
}

/** Makes a legal move in legs, halting for each opportunity attack and zone. Says whether anything happened on the way. */
export function* performMove(
  start: SimulationState,
  mover: Combatant,
  step: MoveStep,
  turn: TurnInPlay,
): Procedure<boolean> {
  const { id } = mover;
  const { path, mode } = step;
  const walk = walkPath(start, mover, step, turn.budget);
  if ("refusal" in walk) return true;
  const halts = new Set([
    ...walk.provocations.map(({ index }) => index),
    ...zoneEntries(start, mover, path),
    path.length,
  ]);
  const cellAfter = (cells: number): GridPosition => path[cells - 1] ?? mover.position;
  let entered = 0;
  let eventful = false;

  /** Whether the creature is where it should be, and able to go on. */
  function* isOnCourse(): Procedure<boolean> {
    const state = yield* read();
    const now = findAlive(state, id);
    return now !== undefined && isAt(now, cellAfter(entered)) && movesAsBefore(state, mover, now, step);
  }

  legs: for (const halt of [...halts].sort((first, second) => first - second)) {
    if (halt > entered) {
      yield* ask("move", { id, path: path.slice(entered, halt), mode });
      const now = yield* alive(id);
      const reached = now ? path.findLastIndex((cell, index) => index < halt && isAt(now, cell)) + 1 : 0;
      entered = Math.max(entered, reached);
      if (entered < halt) break;
      if (yield* enterZones(moved(mover, cellAfter(halt - 1)))) eventful = true;
    }
    for (const { index, by } of walk.provocations) {
      if (index !== halt) continue;
      if (!(yield* isOnCourse())) break legs;
      const { taken } = yield* raiseEvent({ event: "leaves-reach", by: id, targets: [by] }, { reactors: [by], turn });
      eventful ||= taken.length > 0;
    }
    if (eventful) yield* settle();
    if (!(yield* isOnCourse())) break;
  }

  const arrived = entered === path.length;
  const walked = arrived ? walk : walkPath(start, mover, { mode, path: path.slice(0, entered) }, turn.budget, true);
  if ("refusal" in walked) return true;
  turn.budget = walked.budget;
  yield* report(arrived ? "Play.moves" : "Play.halted", { name: mover.name, feet: Math.round(walked.feet) });
  const ended = entered > 0 ? yield* raiseEvent({ event: "move-end", by: id, targets: [] }, { turn }) : undefined;
  return eventful || !arrived || Boolean(ended?.taken.length);
}
