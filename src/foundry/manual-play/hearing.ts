/** Which of the host's events are a person's deeds that the rules must answer. */
import type { HostMessage, SystemActor } from "../../dnd5e/perform/documents.js";
import { readMessage } from "../../dnd5e/perform/messages.js";
import { message } from "../../engine/message.js";
import { controllerOf, isOwnWrite } from "../client.js";
import { takesPartIn } from "../fight/modes.js";
import { fightOf } from "../fight/read-fight.js";
import { changeRecord, recordOf, saveRecord } from "../fight/record.js";
import { currentTurn, type Turn } from "../fight/tracker.js";
import type { Heard } from "../fight/under-way.js";
import { hpBeforeUpdate } from "../host/documents.js";
import type { TokenDoc } from "../host/host.js";
import { barePlace, isMovedByUs, type Movement } from "../host/movement.js";
import { isDoorOpening } from "../scene/doors.js";
import { placeInFight } from "./deeds.js";
import { answerNext } from "./queue.js";
import { mayCarry, noteMove } from "./riders.js";

const JUMPS: readonly string[] = ["blink", "displace"];

function hear({ fight, key, entrant }: Turn, heard: Heard): void {
  const controller = controllerOf(fight);
  const { waiting = [] } = recordOf(fight);
  changeRecord(fight, { waiting: [...waiting, { ...heard, key, turnId: entrant.token?.uuid }] });
  void controller.attempt(() => saveRecord(fight));
  void controller.enqueue(answerNext);
}

export function onChatMessage(posted: HostMessage, userId: string): void {
  const facts = isOwnWrite(userId) ? undefined : readMessage(posted);
  const place = facts && !facts.own && facts.kind !== "healing" && placeInFight(facts);
  if (place) hear(place.turn, { kind: "card", id: place.token.uuid, cardId: posted.id });
}

/** A token that moves outside its own turn is being pushed or rearranged, and provokes nothing. */
export function onTokenMoved(token: TokenDoc, { method, origin, passed: { waypoints } }: Movement): void {
  if (isMovedByUs(token)) return;
  const [from, to, at] = [barePlace(origin), barePlace(waypoints.at(-1) ?? origin), noteMove(token)];
  // A mount need not be in the tracker.
  const turn = currentTurn(fightOf(token) ?? game.combat);
  if (!turn || !takesPartIn(turn.fight)) return;
  if (mayCarry(turn.fight, token, from)) hear(turn, { kind: "carried", id: token.uuid, from, to, at });
  if (turn.entrant.token?.uuid !== token.uuid) return;
  const controller = controllerOf(turn.fight);
  if (controller.playingId === token.uuid) {
    controller.stop();
    controller.notices.add("warning", message("Table.movedMeanwhile", { name: token.name }));
    return;
  }
  // Taking a move back is not a move.
  if (method === "undo") return;
  const walks = [[from]];
  for (const point of waypoints) {
    if (JUMPS.includes(point.action ?? "")) walks.push([]);
    walks.at(-1)!.push(barePlace(point));
  }
  for (const places of walks) if (places.length > 1) hear(turn, { kind: "moved", id: token.uuid, places });
}

/** dnd5e's own damage hook can come after the write has resolved, too late to tell whose write it was. */
export function onActorUpdated(actor: SystemActor, options: object, userId: string): void {
  const before = hpBeforeUpdate(options);
  if (!before || isOwnWrite(userId, actor.uuid)) return;
  const { value, temp } = actor.system.attributes.hp;
  const hpBefore = before.value + (before.temp ?? 0);
  const amount = hpBefore - value - (temp ?? 0);
  const isRevived = before.value <= 0 && value > 0;
  const place = (amount > 0 || isRevived) && placeInFight({ actorUuid: actor.uuid });
  if (place) hear(place.turn, { kind: "wound", id: place.token.uuid, amount: isRevived ? -value : amount, hpBefore });
}

/** A door that a person opens may lay someone open to a readied attack. */
export function onWallUpdated(scene: unknown, change: object, userId: string): void {
  if (!isDoorOpening(change) || isOwnWrite(userId)) return;
  for (const fight of game.combats) {
    const turn = currentTurn(fight);
    const token = turn?.entrant.token;
    if (token && token.parent === scene && takesPartIn(fight)) hear(turn, { kind: "door", id: token.uuid });
  }
}
