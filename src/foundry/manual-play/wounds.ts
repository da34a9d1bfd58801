/** Hit points that a person or another module has taken off or given back. */
import type { SystemActor } from "../../dnd5e/perform/documents.js";
import { controllerOf, isOwnWrite } from "../client.js";
import { modeOf } from "../fight/modes.js";
import { answerLapse, recordAnswer } from "./answer.js";
import { placeInFight } from "./deeds.js";
import { hpBeforeUpdate } from "../host/documents.js";
import { runResumable } from "../turn/resumable.js";

/** dnd5e's own damage hook can come after the write has resolved, too late to tell whose write it was. */
export function onActorUpdated(actor: SystemActor, options: object, userId: string): void {
  const before = hpBeforeUpdate(options);
  if (!before || isOwnWrite(userId, actor.uuid)) return;
  const { value, temp } = actor.system.attributes.hp;
  const hpBefore = before.value + (before.temp ?? 0);
  const amount = hpBefore - value - (temp ?? 0);
  const isRevived = before.value <= 0 && value > 0;
  const place = (amount > 0 || isRevived) && placeInFight({ actorUuid: actor.uuid });
  if (!place) return;
  const { turn, token } = place;
  const controller = controllerOf(turn.fight);
  void controller.enqueue(async (session) => {
    if (isRevived || modeOf(token, turn.fight) === "off") {
      return answerLapse(session, token.uuid, isRevived ? "revived" : "damaged");
    }
    const latest = controller.latestDeed;
    const blamed = latest?.turn === turn.key && latest.by.id !== token.uuid ? latest : undefined;
    const { by, action, facts } = blamed ?? {};
    const wound = {
      amount,
      hpBefore,
      by: by?.id,
      action,
      damageTypes: facts?.damageTypes,
      critical: blamed?.critical,
      unannounced: !!blamed && !blamed.targets.includes(token.uuid),
    };
    await recordAnswer(session, by?.id ?? token.uuid, () =>
      runResumable(session, { kind: "wound", id: token.uuid, wound }),
    );
  });
}
