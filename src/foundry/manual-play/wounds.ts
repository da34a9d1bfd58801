/** Hit points that a person or another module has taken off or given back. */
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { isOwnWrite } from "../client.js";
import type { Session } from "../fight/controller.js";
import { modeOf } from "../fight/modes.js";
import { readFight } from "../fight/read-fight.js";
import { recordOf } from "../fight/record.js";
import type { Waiting } from "../fight/under-way.js";
import { findMessage, hpBeforeUpdate } from "../host/documents.js";
import { findToken } from "../host/host.js";
import { answerLapse, runAnswer } from "./answer.js";
import { deedOf, placeInFight } from "./deeds.js";
import { hear } from "./queue.js";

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

export async function followWound(session: Session, { id, amount, hpBefore, key }: Waiting<"wound">): Promise<unknown> {
  const { fight } = session;
  const token = findToken(id);
  if (!token) return;
  if (amount < 0 || modeOf(token, fight) === "off") return answerLapse(session, id, amount < 0 ? "revived" : "damaged");
  const { latestCard } = recordOf(fight);
  const card = latestCard?.key === key ? findMessage(latestCard.cardId) : undefined;
  const deed = deedOf(fight, (await readFight(fight, token)).state, card);
  const blamed = deed?.by.id === id ? undefined : deed;
  const wound = {
    amount,
    hpBefore,
    by: blamed?.by.id,
    action: blamed?.action,
    damageTypes: blamed?.facts.damageTypes,
    critical: blamed && latestCard?.critical,
    unannounced: !!blamed && !blamed.targets.includes(id),
  };
  return runAnswer(session, wound.by ?? id, { kind: "wound", id, wound });
}
