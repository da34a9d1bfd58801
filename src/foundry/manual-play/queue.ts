/** What people have done waits for its answer in the fight's record, so that a reload loses none of it. */
import type { Session } from "../fight/controller.js";
import { changeRecord, notePart, recordOf, saveRecord } from "../fight/record.js";
import type { Log, Waiting } from "../fight/under-way.js";
import { runAnswer } from "./answer.js";
import { followCard } from "./cards.js";
import { followMove } from "./moves.js";
import { carryRiders } from "./riders.js";
import { followWound } from "./wounds.js";

function follow(session: Session, first: Waiting, log?: Log): Promise<unknown> | undefined {
  if (first.kind === "card") return followCard(session, first, log);
  // Each of the others is one procedure, which its own log finishes.
  if (first.part) return undefined;
  notePart(session.fight, first.kind);
  if (first.kind === "moved") return followMove(session, first);
  if (first.kind === "carried") return carryRiders(session, first);
  if (first.kind === "wound") return followWound(session, first);
  return runAnswer(session, first.id, { kind: "door", id: first.id });
}

/** `log` is that of a card's part that was cut short. */
export async function answerNext(session: Session, log?: Log): Promise<void> {
  const { fight, tenure } = session;
  const first = recordOf(fight).waiting?.[0];
  if (!first) return;
  try {
    await follow(session, first, log);
  } finally {
    if (!tenure.aborted) {
      changeRecord(fight, { waiting: recordOf(fight).waiting?.slice(1) });
      await saveRecord(fight);
    }
  }
}
