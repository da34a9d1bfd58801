/** A door that a person opens may lay someone open to a readied attack. */
import { controllerOf, isOwnWrite } from "../client.js";
import { takesPartIn } from "../fight/modes.js";
import { currentTurn } from "../fight/tracker.js";
import { isDoorOpening } from "../scene/doors.js";
import { runResumable } from "../turn/resumable.js";
import { recordAnswer } from "./answer.js";

export function onWallUpdated(scene: unknown, change: object, userId: string): void {
  if (!isDoorOpening(change) || isOwnWrite(userId)) return;
  for (const fight of game.combats) {
    const token = currentTurn(fight)?.entrant.token;
    if (!token || token.parent !== scene || !takesPartIn(fight)) continue;
    const id = token.uuid;
    void controllerOf(fight).enqueue((session) =>
      recordAnswer(session, id, () => runResumable(session, { kind: "door", id })),
    );
  }
}
