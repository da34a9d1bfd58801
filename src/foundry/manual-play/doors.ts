/** A door that a person opens may lay someone open to a readied attack. */
import { isOwnWrite } from "../client.js";
import { takesPartIn } from "../fight/modes.js";
import { currentTurn } from "../fight/tracker.js";
import { isDoorOpening } from "../scene/doors.js";
import { hear } from "./queue.js";

export function onWallUpdated(scene: unknown, change: object, userId: string): void {
  if (!isDoorOpening(change) || isOwnWrite(userId)) return;
  for (const fight of game.combats) {
    const turn = currentTurn(fight);
    const token = turn?.entrant.token;
    if (token && token.parent === scene && takesPartIn(fight)) hear(turn, { kind: "door", id: token.uuid });
  }
}
