/** What people have done waits for its answer in the fight's record, so that a reload loses none of it. */
import { controllerOf } from "../client.js";
import type { Session } from "../fight/controller.js";
import { changeRecord, recordOf, saveRecord } from "../fight/record.js";
import type { Turn } from "../fight/tracker.js";
import type { Heard, Log, Waiting } from "../fight/under-way.js";
import { runAnswer } from "./answer.js";
import { followCard } from "./cards.js";
import { followMove } from "./moves.js";
import { followWound } from "./wounds.js";

export function hear({ fight, key, entrant }: Turn, heard: Heard): void {
  const controller = controllerOf(fight);
  const { waiting = [] } = recordOf(fight);
  changeRecord(fight, { waiting: [...waiting, { ...heard, key, turnId: entrant.token?.uuid }] });
  void controller.attempt(() => saveRecord(fight));
  void controller.enqueue(answerNext);
}

/** The answer to the first that waits has come to this part, and a reload is not to repeat what came before. */
export function notePart({ fight }: Session, part: string): void {
  const [first, ...rest] = recordOf(fight).waiting ?? [];
  if (first) changeRecord(fight, { waiting: [{ ...first, part }, ...rest] });
}

function follow(session: Session, first: Waiting, log?: Log): Promise<unknown> | undefined {
  if (first.kind === "card") return followCard(session, first, log);
  // Each of the others is one procedure, which its own log finishes.
  if (first.part) return undefined;
  notePart(session, first.kind);
  if (first.kind === "moved") return followMove(session, first);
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
