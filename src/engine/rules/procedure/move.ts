import type { GridPosition } from "../../board/types.js";
import { isUp, findCombatant, moved } from "../creature/creature.js";
import { heldBy, ridersOf, seatOf } from "../movement/company.js";
import { draggedTo, landingOf } from "../movement/forced.js";
import { fallTo, land } from "./falling.js";
import { walkPath } from "../movement/walk-path.js";
import { has, speedOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { MoveStep } from "../../model/turn.js";
import { MOVEMENT_MODES } from "../../model/vocabulary.js";
import { isInZone } from "../perception/zones.js";
import { alive, findAlive, read, report } from "./look.js";
import type { TurnInPlay } from "./action-context.js";
import { ask, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { fireZones, zonesFor } from "./zones.js";
import { raiseEvent } from "./events.js";
import { ambushesOn, springAmbush } from "./ambush.js";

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
  const { path, position, drop } = landingOf(state, creature, source, feet);
  if (path.length === 0) return;
  yield* ask("move", { id, path, mode: "forced" });
  yield* report(feet > 0 ? "Play.pushed" : "Play.pulled", {
    name: creature.name,
    feet: path.length * state.board.cellFeet,
  });
  const pushed = yield* alive(id);
  if (drop > 0 && pushed && isAt(pushed, path.at(-1)!)) yield* fallTo(pushed, position, drop);
  yield* carryRiders(state, creature);
  yield* enterZones(creature);
}

/** Takes the riders that a mount had in the state `before` to where it is now. Says whether anything happened to them. */
function* carryRiders(before: SimulationState, mount: Combatant): Procedure<boolean> {
  let eventful = false;
  for (const rider of ridersOf(before, mount)) {
    const [now, carrier] = [yield* alive(rider.id), yield* alive(mount.id)];
    const seat = carrier && seatOf(before, rider, mount, carrier.position);
    // Another module may have moved it already.
    if (!now || !seat || isAt(now, seat)) continue;
    yield* ask("move", { id: rider.id, path: [seat], mode: "forced" });
    if (yield* enterZones(now)) eventful = true;
  }
  return eventful;
}

/** Pulls those whom a creature grapples along the `trail` that it has walked. Says whether anything happened to them. */
function* dragAlong(grappler: Combatant, trail: readonly GridPosition[]): Procedure<boolean> {
  let eventful = false;
  for (const { id } of heldBy(yield* read(), grappler)) {
    const state = yield* read();
    const [held, now] = [findAlive(state, id), findAlive(state, grappler.id)];
    const position = held && now && draggedTo(state, held, now, trail);
    if (!position) continue;
    yield* ask("move", { id, path: [position], mode: "forced" });
    yield* report("Ground.drags", { name: grappler.name, target: held.name });
    if (yield* enterZones(held)) eventful = true;
  }
  return eventful;
}

/** How many cells of the path have been entered each time that the creature steps into a zone. */
function zoneEntries(state: SimulationState, mover: Combatant, path: readonly GridPosition[]): number[] {
  return zonesFor(state, mover, "enter").flatMap((zone) => {
    const inside = [mover.position, ...path].map((position) => isInZone(state, zone, moved(mover, position)));
    const entry = inside.findIndex((isInside, index) => isInside && inside[index - 1] === false);
    return entry < 0 ? [] : [entry];
  });
}

function movesAsBefore(state: SimulationState, before: Combatant, now: Combatant): boolean {
  if (!isUp(now) || has(now, "prone") !== has(before, "prone")) return false;
  if (has(now, "frightened") && !has(before, "frightened")) return false;
  return MOVEMENT_MODES.every((mode) => speedOf(now, mode, state.rules) >= speedOf(before, mode, state.rules));
}

/** Makes a legal move in legs, halting for each opportunity attack, readied attack and zone. Says whether anything happened on the way. */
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
  // Nothing halts a jump in the air.
  const provocations = walk.provocations.map(({ index, by }) => ({ index: mode === "jump" ? 0 : index, by }));
  const ambushes = ambushesOn(start, mover, path).map(({ index, by }) => ({
    index: mode === "jump" ? path.length : index,
    by,
  }));
  const halts = new Set([
    ...ambushes.map(({ index }) => index),
    ...provocations.map(({ index }) => index),
    ...(mode === "jump" ? [] : zoneEntries(start, mover, path)),
    ...walk.cells.flatMap((cell, index) => (index > 0 && cell.mode !== walk.cells[index - 1]!.mode ? index : [])),
    path.length,
  ]);
  const cellAfter = (cells: number): GridPosition => path[cells - 1] ?? mover.position;
  let entered = 0;
  let eventful = false;

  /** Whether the creature is where it should be, and able to go on. */
  function* isOnCourse(): Procedure<boolean> {
    const state = yield* read();
    const now = findAlive(state, id);
    return now !== undefined && isAt(now, cellAfter(entered)) && movesAsBefore(state, mover, now);
  }

  legs: for (const halt of [...halts].sort((first, second) => first - second)) {
    if (halt > entered) {
      const cells = walk.cells.slice(entered, halt);
      const passing = cells.some(({ through }) => through) && { throughWalls: true };
      yield* ask("move", { id, path: path.slice(entered, halt), mode: cells[0]!.mode, ...passing });
      const now = yield* alive(id);
      const reached = now ? path.findLastIndex((cell, index) => index < halt && isAt(now, cell)) + 1 : 0;
      entered = Math.max(entered, reached);
      if (yield* carryRiders(start, mover)) eventful = true;
      if (step.drags && (yield* dragAlong(mover, [mover.position, ...path.slice(0, entered)]))) eventful = true;
      if (entered < halt) break;
      if (yield* enterZones(moved(mover, cellAfter(halt - 1)))) eventful = true;
    }
    const waiters = ambushes.flatMap(({ index, by }) => (index === halt ? by : []));
    if (yield* springAmbush(id, waiters, turn)) eventful = true;
    for (const { index, by } of provocations) {
      if (index !== halt) continue;
      if (!(yield* isOnCourse())) break legs;
      const { taken } = yield* raiseEvent({ event: "leaves-reach", by: id, targets: [by] }, { reactors: [by], turn });
      eventful ||= taken.length > 0;
    }
    if (eventful) yield* settle();
    if (!(yield* isOnCourse())) break;
  }

  const arrived = entered === path.length;
  const walked = arrived ? walk : walkPath(start, mover, { ...step, path: path.slice(0, entered) }, turn.budget, true);
  if ("refusal" in walked) return true;
  turn.budget = walked.budget;
  yield* report(arrived ? "Play.moves" : "Play.halted", { name: mover.name, feet: Math.round(walked.feet) });
  const drop = mode === "jump" && arrived ? (mover.position.z - path.at(-1)!.z) * start.board.cellFeet : 0;
  for (const each of drop > 0 ? [mover, ...ridersOf(start, mover)] : [])
    if (yield* land(each.id, drop)) eventful = true;
  const ended = entered > 0 ? yield* raiseEvent({ event: "move-end", by: id, targets: [] }, { turn }) : undefined;
  return eventful || !arrived || Boolean(ended?.taken.length);
}
