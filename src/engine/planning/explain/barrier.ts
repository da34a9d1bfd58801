import { boardOf } from "../../board/board.js";
import { doorsOf, doorStatesOf, middleOf, withDoorStates } from "../../board/doors.js";
import { message, type Message } from "../../message.js";
import { mayOpen } from "../../rules/movement/doors.js";
import { narrowSpanOf } from "../../rules/movement/move-rules.js";
import { doorsOnRoute, travellerOf } from "../../rules/movement/travel.js";
import { HEADINGS } from "../../rules/procedure/compulsion.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { Routes } from "../../scoring/position/routes.js";
import { LONGEST_ROUTE } from "../../scoring/weights.js";

/** For a creature that has no route to an enemy: the door that is to blame, if one is. It knows of no secret door. */
export function barringDoor({ state, self, board, enemies }: Appraisal): Message | undefined {
  const doors = doorsOf(state.board);
  if (doors.length === 0) return undefined;
  const states = doorStatesOf(state.board).map((door, index) =>
    doors[index]!.secret && !self.usesSecretDoors ? door : "open",
  );
  const traveller = { ...travellerOf(state, self), board: boardOf(withDoorStates(state.board, states)) };
  const routes = new Routes(traveller, enemies, narrowSpanOf(self), "towards");
  if (routes.feetTo(self, LONGEST_ROUTE) === Infinity) return undefined;
  for (const barring of doorsOnRoute(state, routes.route, self)) {
    const door = barring.find((each) => !mayOpen(self, each));
    if (!door) continue;
    const [from, to] = [board.centreOf(self), middleOf(door)];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const bearing = HEADINGS.at(Math.round((4 * Math.atan2(dx, -dy)) / Math.PI))!;
    return message(door.door === "locked" ? "Door.barsLocked" : "Door.barsClosed", {
      feet: Math.max(1, Math.round(Math.hypot(dx, dy))) * state.board.cellFeet,
      bearing: message(`Bearing.${bearing}`),
    });
  }
  return undefined;
}
