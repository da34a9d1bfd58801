import { boardOf } from "../../engine/board/board.js";
import type { GridPosition } from "../../engine/board/types.js";
import { findCombatant, withCombatant } from "../../engine/rules/creature/creature.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { afterWalk } from "../../engine/rules/movement/walk-path.js";
import { changeBudget, changeLedger } from "../fight/record.js";
import { isPerceived, readFight } from "../fight/read-fight.js";
import { isNpc } from "../flags.js";
import { findToken, type TokenDoc } from "../host/host.js";
import type { CanvasPosition } from "../host/movement.js";
import type { SceneMap } from "../scene/scene-map.js";
import { budgetOf } from "../fight/tracker.js";
import { runAnswer } from "./answer.js";
import type { Session } from "../fight/controller.js";
import type { Waiting } from "../fight/under-way.js";

export async function followMove(session: Session, { id, key, places }: Waiting<"moved">): Promise<void> {
  const { fight } = session;
  const token = findToken(id);
  const { state, map } = await readFight(fight, token);
  const mover = findCombatant(state, id);
  const [from, ...path] = token ? cellsCrossed(token, places, map) : [];
  if (!token || !mover || !from || path.length === 0) return;
  const budget = budgetOf({ fight, key });
  const disengaged = budget.disengaged || mover.effects.some(({ id, name }) => /disengag/i.test(`${id} ${name}`));
  const lastSeenAt = path.findLast((position) => !state.options.knowsPositions && isSeenAt(state, mover, position));
  if (lastSeenAt) changeLedger(fight, id, { lastSeenAt });
  if (isNpc(token)) changeBudget(fight, key, afterWalk(state, mover, budget, [from, ...path]));
  await runAnswer(session, id, { kind: "moved", id, move: { from, path, disengaged } });
}

function isSeenAt(state: SimulationState, creature: Combatant, position: GridPosition): boolean {
  const moved = { ...creature, position };
  return isPerceived(withCombatant(state, moved), moved);
}

/** Those on the map, with the first. */
function cellsCrossed(token: TokenDoc, places: readonly CanvasPosition[], map: SceneMap): GridPosition[] {
  const cells: GridPosition[] = [];
  for (const place of places.flatMap((to, index) => lineBetween(token, places[index - 1] ?? to, to, map))) {
    const [cell, last] = [map.positionOf(token, place), cells.at(-1)];
    const isNew = cell.x !== last?.x || cell.y !== last.y || cell.z !== last.z;
    if (isNew && boardOf(map.board).contains(cell.x, cell.y)) cells.push(cell);
  }
  return cells;
}

/** One place for each step that the grid needs between the two, ending at `to`. */
function lineBetween(token: TokenDoc, from: CanvasPosition, to: CanvasPosition, map: SceneMap): CanvasPosition[] {
  const [start, end] = [map.positionOf(token, from), map.positionOf(token, to)];
  const board = boardOf(map.board);
  const across =
    map.board.grid.kind === "hex"
      ? board.travelFeet({ position: start, span: 1 }, { position: end, span: 1 }) / map.board.cellFeet
      : Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y));
  const steps = Math.max(1, Math.round(across), Math.abs(end.z - start.z));
  return Array.from({ length: steps }, (_, index) => {
    const mix = (a: number, b: number): number => a + ((b - a) * (index + 1)) / steps;
    return { x: mix(from.x, to.x), y: mix(from.y, to.y), elevation: mix(from.elevation, to.elevation) };
  });
}
