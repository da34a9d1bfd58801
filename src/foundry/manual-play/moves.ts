import { boardOf } from "../../engine/board/board.js";
import type { GridPosition } from "../../engine/board/types.js";
import { message } from "../../engine/message.js";
import { findCombatant, withCombatant } from "../../engine/rules/creature/creature.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { afterWalk } from "../../engine/rules/movement/walk-path.js";
import { changeBudget, changeLedger } from "../fight/record.js";
import { fightOf, isPerceived, readFight } from "../fight/read-fight.js";
import { isNpc } from "../flags.js";
import type { TokenDoc } from "../host/host.js";
import { isMovedByUs, type CanvasPosition, type Movement } from "../host/movement.js";
import type { SceneMap } from "../scene/scene-map.js";
import { controllerOf } from "../client.js";
import { budgetOf, type Turn, turnOfToken } from "../fight/tracker.js";
import { runResumable } from "../turn/resumable.js";
import { recordAnswer } from "./answer.js";
import type { Session } from "../fight/controller.js";
import { takesPartIn } from "../fight/modes.js";

const JUMPS: readonly string[] = ["blink", "displace"];

/** A token that moves outside its own turn is being pushed or rearranged, and provokes nothing. */
export function onTokenMoved(token: TokenDoc, movement: Movement): void {
  const fight = fightOf(token);
  const turn = turnOfToken(fight, token);
  if (!turn || isMovedByUs(token) || !takesPartIn(turn.fight)) return;
  const controller = controllerOf(turn.fight);
  if (controller.playingId === token.uuid) {
    controller.stop();
    controller.notices.add("warning", message("Table.movedMeanwhile", { name: token.name }));
    return;
  }
  // Taking a move back is not a move.
  if (movement.method === "undo") return;
  const { origin, passed } = movement;
  const stretch = { origin: { ...origin }, passed: { waypoints: passed.waypoints.map((point) => ({ ...point })) } };
  void controller.enqueue((session) => followMove(session, turn, token, stretch));
}

async function followMove(session: Session, turn: Turn, token: TokenDoc, movement: Movement): Promise<void> {
  const { fight } = turn;
  const { state, map } = await readFight(fight);
  const mover = findCombatant(state, token.uuid);
  if (!mover) return;
  const budget = budgetOf(turn);
  const disengaged = budget.disengaged || mover.effects.some(({ id, name }) => /disengag/i.test(`${id} ${name}`));
  for (const { from, path } of walksOf(token, movement, map)) {
    const lastSeenAt = path.findLast((position) => !state.options.knowsPositions && isSeenAt(state, mover, position));
    if (lastSeenAt) changeLedger(fight, mover.id, { lastSeenAt });
    if (isNpc(token)) changeBudget(fight, turn.key, afterWalk(state, mover, budgetOf(turn), [from, ...path]));
    const work = { kind: "moved", id: mover.id, move: { from, path, disengaged } } as const;
    await recordAnswer(session, mover.id, () => runResumable(session, work));
  }
}

function isSeenAt(state: SimulationState, creature: Combatant, position: GridPosition): boolean {
  const moved = { ...creature, position };
  return isPerceived(withCombatant(state, moved), moved);
}

/** The cells crossed, split wherever the token teleported. */
function walksOf(
  token: TokenDoc,
  { origin, passed }: Movement,
  map: SceneMap,
): { from: GridPosition; path: GridPosition[] }[] {
  const board = boardOf(map.board);
  const walks = [{ from: map.positionOf(token, origin), path: [] as GridPosition[] }];
  passed.waypoints.forEach((to, index) => {
    if (JUMPS.includes(to.action ?? "")) return void walks.push({ from: map.positionOf(token, to), path: [] });
    const from = passed.waypoints[index - 1] ?? origin;
    const walk = walks.at(-1) as (typeof walks)[number];
    for (const place of lineBetween(token, from, to, map)) {
      const position = map.positionOf(token, place);
      const last = walk.path.at(-1) ?? walk.from;
      const isNew = position.x !== last.x || position.y !== last.y || position.z !== last.z;
      if (isNew && board.contains(position.x, position.y)) walk.path.push(position);
    }
  });
  return walks.filter(({ from, path }) => path.length > 0 && board.contains(from.x, from.y));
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
