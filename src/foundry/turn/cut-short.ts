/** What a client does with the work that it finds under way. */
import { type Message, message, TacticianError } from "../../engine/message.js";
import { changeRecord, recordOf, saveRecord } from "../fight/record.js";
import { concerning, requireLeaderTab, whisper } from "../fight/session.js";
import { findToken } from "../host/host.js";
import { causeOf } from "../notices.js";
import { roundTrip } from "./leader-tab.js";
import { sleep } from "../../dnd5e/perform/waiting.js";
import type { Session } from "../fight/controller.js";
import { runResumable, targetsOf } from "./resumable.js";
import { unheardSince } from "../manual-play/cards.js";
import { answerNext } from "../manual-play/queue.js";
import { lacksSecrets } from "../fight/record-secrets.js";
import { askGm } from "../prompts/choices.js";
import { DECLINE, type Question } from "../prompts/prompts.js";

/** For the last write of the client that ran the fight before, which may still be on its way. */
const STRAGGLER_MS = 500;
/** Time to read the chat after a reload. */
const MIDI_SECONDS = 300;

/** Finishes what a reload or a change of GM has cut short, or else names it, and answers what was still waiting. */
export async function finishCutShort(session: Session): Promise<void> {
  const { fight, controller } = session;
  if (lacksSecrets(fight)) controller.notices.warnOnce(message("Table.cutShort.secrets"));
  if (recordOf(fight).underWay) await finishUnderWay(session);
  for (let left = recordOf(fight).waiting?.length ?? 0; left > 0; left--)
    await controller.attempt(() => answerNext(session));
}

/** Midi-QOL may still be at work in a tab that has only lost the fight, and only the GM can tell. */
async function mayFinishForMidi(session: Session, what: Message): Promise<boolean> {
  const question: Question = {
    kind: "midi",
    title: message("Ask.midi.title"),
    text: message("Ask.midi.text", { what }),
    options: [
      { key: "finish", label: message("Ask.midi.finish") },
      { key: DECLINE, label: message("Ask.damage.hold") },
    ],
  };
  return (await askGm(session, question, { insist: true, seconds: MIDI_SECONDS })) !== DECLINE;
}

async function finishUnderWay(session: Session): Promise<void> {
  const { fight, controller } = session;
  const found = recordOf(fight).underWay!;
  // Midi-QOL's own cards cannot be told from a person's.
  const names = found.log.calls.some(({ rolled }) => rolled) ? [] : unheardSince(fight, found.lastCardId);
  controller.begin("running", message("Table.status.finishing"));
  await sleep(STRAGGLER_MS, session.tenure);
  await roundTrip();
  requireLeaderTab(session);
  const { underWay } = recordOf(fight);
  if (!underWay) return;
  const { work, log } = underWay;
  const nameOf = (id: string): string => findToken(id)?.name ?? "";
  const targets = [...new Set(targetsOf(work))].map(nameOf);
  const values = { name: nameOf(work.id), step: work.kind === "step" ? work.name : "", targets };
  const what = message(`Table.cutShort.${targets.length > 0 ? "aimed" : work.kind}`, values);
  try {
    const rolled = log.calls.at(-1)?.rolled;
    if (rolled && !rolled.isFinished && !(await mayFinishForMidi(session, what)))
      throw new TacticianError(message("Table.cutShort.midi"));
    await (work.kind === "card" ? answerNext(session, log) : runResumable(session, work, { playback: log }));
    controller.notices.add("info", message("Table.cutShort.finished", { what }));
  } catch (error) {
    requireLeaderTab(session);
    const { waiting } = recordOf(fight);
    // Whatever was to follow on a card would start from the part that is missing.
    changeRecord(fight, { underWay: undefined, waiting: waiting?.filter(({ part }) => !part) });
    await saveRecord(fight);
    controller.notices.add("warning", message("Table.cutShort.unfinished", { what, why: causeOf(error) }));
  }
  if (names.length > 0) controller.notices.add("warning", message("Table.cutShort.unheard", { names }));
  concerning(session, work.id);
  await whisper(session, what);
  controller.begin("idle");
}
