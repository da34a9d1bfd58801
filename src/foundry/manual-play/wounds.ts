/** Hit points that a person or another module has taken off or given back. */
import type { Session } from "../fight/controller.js";
import { modeOf } from "../fight/modes.js";
import { readFight } from "../fight/read-fight.js";
import { recordOf } from "../fight/record.js";
import type { Waiting } from "../fight/under-way.js";
import { findMessage } from "../host/documents.js";
import { findToken } from "../host/host.js";
import { answerLapse, runAnswer } from "./answer.js";
import { deedOf } from "./deeds.js";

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
