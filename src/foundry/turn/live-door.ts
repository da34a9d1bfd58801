import { message } from "../../engine/message.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import type { Session } from "../fight/controller.js";
import { doorDocuments, setDoorState, stateOfDoor } from "../scene/doors.js";
import { viewedMap } from "../scene/scene-map.js";

/** Foundry lets a GM past a lock, so each door's state is checked here. */
export async function openOnCanvas(
  { controller }: Session,
  { doors }: Parameters<Table["openDoors"]>[0],
): Promise<void> {
  for (const door of doorDocuments((await viewedMap()).board, doors)) {
    if (stateOfDoor(door) !== "closed" || !(await setDoorState(door, "open"))) continue;
    controller.history.onUndo(message("Door.undoLabel"), () =>
      stateOfDoor(door) === "open" ? setDoorState(door, "closed") : Promise.resolve(true),
    );
  }
}
