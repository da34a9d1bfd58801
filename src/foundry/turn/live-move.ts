import { boardOf } from "../../engine/board/board.js";
import { bendsOf } from "../../engine/board/passages.js";
import type { GridPosition } from "../../engine/board/types.js";
import { message } from "../../engine/message.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { requireToken, type TokenDoc } from "../host/host.js";
import { displaceToken, freeWaypoints, isAt, moveToken, placeOf } from "../host/movement.js";
import { type SceneMap, viewedMap } from "../scene/scene-map.js";
import type { Session } from "../fight/controller.js";
import { isInView } from "../host/levels.js";

type MoveRequest = Parameters<Table["move"]>[0];

const HOST_ACTIONS: Readonly<Partial<Record<MoveRequest["mode"], string>>> = { teleport: "blink", forced: "displace" };

/**
 * The host would stop a token that squeezes, that takes a doorway off the grid, or that goes over a low wall. Such a path
 * is checked here instead, against the walls as they are now.
 */
function brushesWalls(map: SceneMap, token: TokenDoc, path: readonly GridPosition[]): boolean {
  const board = boardOf(map.board);
  const span = map.spanOf(token);
  const cellOf = ({ x, y }: GridPosition): number => board.indexOf(x, y);
  const positions = [map.positionOf(token), ...path];
  const steps = path.map((to, index) => ({ from: positions[index]!, to }));
  const isAllowed = ({ from, to }: (typeof steps)[number]): boolean =>
    cellOf(from) === cellOf(to) ||
    board.stepsFrom(cellOf(from), 1, Math.max(from.z, to.z)).some((step) => step.to === cellOf(to));
  const meetsWall = ({ from, to }: (typeof steps)[number]): boolean =>
    !board.isWalkable(board.centreOf({ position: from, span }), board.centreOf({ position: to, span }), 0) ||
    bendsOf(board, from, to).length > 0;
  const squeezes = positions.some((position) => !board.fits(cellOf(position), span));
  return (squeezes || steps.some(meetsWall)) && steps.every(isAllowed);
}

/** Moves one leg, as far as the host allows, and answers whether the token arrived. */
export async function moveOnCanvas(
  { signal, controller }: Session,
  { id, path, mode, throughWalls }: MoveRequest,
): Promise<boolean> {
  const token = requireToken(id);
  // Only the canvas can move a token. A fall or a push that is still due is made at the next chance.
  if (!canvas.ready || !isInView(token)) return false;
  const map = await viewedMap();
  const action = HOST_ACTIONS[mode] ?? mode;
  const wanted = path.map((position) => ({ ...map.placeAt(token, position), action }));
  const constrainOptions = throughWalls || brushesWalls(map, token, path) ? { ignoreWalls: true } : {};
  const waypoints = freeWaypoints(token, wanted, constrainOptions);
  if (waypoints.length === 0) return wanted.length === 0;

  const start = placeOf(token);
  const firstMove = token.movementHistory.length === 0;
  let end = start;
  controller.authorship.rest();
  controller.history.onUndo(message("Table.undoLabel.position", { name: token.name }), async () => {
    if (isAt(token, start)) return true;
    if (!isAt(token, end) || !(await displaceToken(token, start))) return false;
    if (firstMove) await token.clearMovementHistory();
    return true;
  });
  try {
    return (await moveToken(token, waypoints, signal, constrainOptions)) && waypoints.length === wanted.length;
  } finally {
    end = placeOf(token);
  }
}
