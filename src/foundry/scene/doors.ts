/** The doors of a scene, which change far more often than its walls. */
import { doorsOf, isSameLine, withDoorStates, type DoorState } from "../../engine/board/doors.js";
import type { BoardData, Line, Wall } from "../../engine/board/types.js";

export type WallDoc = WallDocument.Implementation;

const STATES: readonly DoorState[] = ["closed", "open", "locked"];

/** The document behind each door of a board that was read from a scene. */
const documents = new WeakMap<Wall, WallDoc>();

export function noteDoor(door: Wall, document: WallDoc): void {
  documents.set(door, document);
}

export function stateOfDoor({ ds }: WallDoc): DoorState {
  return STATES[ds ?? 0] ?? "closed";
}

/** The board with its doors as they are now. */
export function withLiveDoors(board: BoardData): BoardData {
  return withDoorStates(
    board,
    doorsOf(board).map((door) => stateOfDoor(documents.get(door)!)),
  );
}

export function doorDocuments(board: BoardData, lines: readonly Line[]): WallDoc[] {
  return doorsOf(board).flatMap((door) => (lines.some((line) => isSameLine(line, door)) ? documents.get(door)! : []));
}

export async function setDoorState(door: WallDoc, state: "open" | "closed"): Promise<boolean> {
  await door.update({ ds: state === "open" ? CONST.WALL_DOOR_STATES.OPEN : CONST.WALL_DOOR_STATES.CLOSED });
  return stateOfDoor(door) === state;
}

/** Whether an update of a wall does no more than open, shut or lock it. */
export function isDoorSwing(change: object): boolean {
  return "ds" in change && Object.keys(change).every((key) => key === "ds" || key.startsWith("_"));
}

export function isDoorOpening(change: object): boolean {
  return "ds" in change && change.ds === STATES.indexOf("open");
}
