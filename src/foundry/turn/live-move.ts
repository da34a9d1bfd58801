import { message } from "../../engine/message.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { requireToken } from "../host.js";
import { displaceToken, freeWaypoints, isAt, moveToken } from "../movement.js";
import { viewedMap } from "../scene-map.js";
import { placeOf } from "../scene/frame.js";
import { onUndo } from "./history.js";
import type { Session } from "./session.js";

type MoveRequest = Parameters<Table["move"]>[0];

const HOST_ACTIONS: Readonly<Partial<Record<MoveRequest["mode"], string>>> = { teleport: "blink", forced: "displace" };

/** Moves one leg, as far as the host allows, and answers whether the token arrived. */
export async function moveOnCanvas({ signal }: Session, { id, path, mode }: MoveRequest): Promise<boolean> {
  const map = await viewedMap();
  const token = requireToken(id);
  const action = HOST_ACTIONS[mode] ?? mode;
  const wanted = path.map((position) => ({ ...map.placeAt(token, position), action }));
  const waypoints = freeWaypoints(token, wanted);
  if (waypoints.length === 0) return wanted.length === 0;

  const start = placeOf(token);
  const firstMove = token.movementHistory.length === 0;
  let end = start;
  onUndo(message("Table.undoLabel.position", { name: token.name }), async () => {
    if (isAt(token, start)) return true;
    if (!isAt(token, end) || !(await displaceToken(token, start))) return false;
    if (firstMove) await token.clearMovementHistory();
    return true;
  });
  try {
    return (await moveToken(token, waypoints, signal)) && waypoints.length === wanted.length;
  } finally {
    end = placeOf(token);
  }
}
