import { boardOf } from "../../engine/board/board.js";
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
 * A squeezing token overlaps the walls, so the host would stop it. The path is then checked here instead, against the
 * walls as they are now.
 */
function squeezes(map: SceneMap, token: TokenDoc, path: readonly GridPosition[]): boolean {
  const board = boardOf(map.board);
  const cells = [map.positionOf(token), ...path].map(({ x, y }) => board.indexOf(x, y));
  const isOpenAfter = (cell: number, index: number): boolean =>
    index === path.length ||
    cell === cells[index + 1] ||
    board.stepsFrom(cell, 1).some(({ to }) => to === cells[index + 1]);
  return cells.some((cell) => !board.fits(cell, map.spanOf(token))) && cells.every(isOpenAfter);
}

/** Moves one leg, as far as the host allows, and answers whether the token arrived. */
export async function moveOnCanvas({ signal, controller }: Session, { id, path, mode }: MoveRequest): Promise<boolean> {
  const token = requireToken(id);
  // Only the canvas can move a token. A fall or a push that is still due is made at the next chance.
  if (!canvas.ready || !isInView(token)) return false;
  const map = await viewedMap();
  const action = HOST_ACTIONS[mode] ?? mode;
  const wanted = path.map((position) => ({ ...map.placeAt(token, position), action }));
  const constrainOptions = squeezes(map, token, path) ? { ignoreWalls: true } : {};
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
