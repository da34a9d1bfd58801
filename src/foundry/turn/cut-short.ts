/** What a client does with the work that it finds under way. */
import { message, TacticianError } from "../../engine/message.js";
import { changeRecord, recordOf, saveRecord } from "../fight/record.js";
import { requireLeaderTab, whisper } from "../fight/session.js";
import { findToken } from "../host/host.js";
import { causeOf } from "../notices.js";
import { roundTrip } from "./leader-tab.js";
import { sleep } from "../waiting.js";
import type { Session } from "../fight/controller.js";
import { runResumable, targetsOf } from "./resumable.js";
import { postersSince, resumeCard } from "../manual-play/cards.js";

/** For the last write of the client that ran the fight before, which may still be on its way. */
const STRAGGLER_MS = 500;

/** Finishes what a reload or a change of GM has cut short, or else names it. */
export async function finishCutShort(session: Session): Promise<void> {
  const { fight, controller } = session;
  const found = recordOf(fight).underWay;
  if (!found) return;
  // Midi-QOL's own cards cannot be told from a person's.
  const names = found.log.handedOver ? [] : postersSince(fight, found.lastCardId);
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
    if (log.handedOver) throw new TacticianError(message("Table.cutShort.midi"));
    if (work.kind === "card") await resumeCard(session, work, log);
    else await runResumable(session, work, { playback: log });
    controller.notices.add("info", message("Table.cutShort.finished", { what }));
  } catch (error) {
    requireLeaderTab(session);
    changeRecord(fight, { underWay: undefined });
    await saveRecord(fight);
    controller.notices.add("warning", message("Table.cutShort.unfinished", { what, why: causeOf(error) }));
  }
  if (names.length > 0) controller.notices.add("warning", message("Table.cutShort.unheard", { names }));
  await whisper(session, what);
  controller.begin("idle");
}
