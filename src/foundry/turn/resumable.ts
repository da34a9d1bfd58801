/** The procedures that are finished after a reload, each as plain data from which it can be started again. */
import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { message, TacticianError } from "../../engine/message.js";
import { checkStep } from "../../engine/rules/targeting/legality.js";
import { afterMoveByHand } from "../../engine/rules/procedure/by-hand.js";
import type { IsApplied } from "../../engine/rules/procedure/lapses.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import { performStep, type StepResult } from "../../engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../engine/rules/procedure/turn.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { TurnAction } from "../../engine/model/turn.js";
import { changeBudget, changeRecord, recordOf, saveRecord } from "../fight/record.js";
import { requireLeaderTab, whisper } from "../fight/session.js";
import { findToken } from "../host/host.js";
import { causeOf } from "../notices.js";
import { roundTrip } from "./leader-tab.js";
import { sleep } from "../waiting.js";
import { runAtTable, type TableRun } from "./live-table.js";
import { Logbook } from "./logbook.js";
import { systemActor } from "../host/documents.js";
import type { Session } from "../fight/controller.js";
import type { Log, Resumable } from "../fight/under-way.js";

/** For the last write of the client that ran the fight before, which may still be on its way. */
const STRAGGLER_MS = 500;

export const isApplied: IsApplied = (bearerId, key) => {
  const effect = systemActor(findToken(bearerId)?.actor)?.effects.get(key);
  return !!effect && !!storedEffect(effect);
};

function procedureOf(work: Resumable): Procedure<StepResult | void> {
  switch (work.kind) {
    case "step":
      return performStep(work.id, work.step, work.budget);
    case "turn-start":
      return startTurn(work.id, { byHand: work.byHand, isApplied });
    case "turn-end":
      return endTurn(work.id, { byHand: work.byHand, isApplied });
    case "moved":
      return afterMoveByHand(work.id, work.move);
  }
}

function targetsOf(work: Resumable): readonly string[] {
  return work.kind === "step" && work.step.type === "action" ? work.step.targets : [];
}

/** Players can read the record, so it holds a walk only up to the next cell at which the creature could stop. */
function withoutWayAhead(work: Resumable, { calls }: Log, state: SimulationState | undefined): Resumable {
  if (work.kind !== "step" || work.step.type !== "move" || !state) return work;
  const { id, step, budget } = work;
  const begun = calls.reduce((sum, call) => sum + (call.id === id ? (call.cells ?? 0) : 0), 0);
  const upTo = (last: number): TurnAction => ({ ...step, path: step.path.slice(0, last + 1) });
  const last = step.path.findIndex((_, index) => index >= begun && !checkStep(state, id, upTo(index), budget));
  return last < 0 ? work : { ...work, step: upTo(last) };
}

/** Saves the record with it: from before the first write, and again at the end. */
export async function runResumable(
  session: Session,
  work: Resumable,
  { playback, ...run }: TableRun & { readonly playback?: Log } = {},
): Promise<StepResult | void> {
  const { fight } = session;
  const save = (log: Log): Promise<void> => {
    requireLeaderTab(session);
    changeRecord(fight, { underWay: { work: withoutWayAhead(work, log, logbook.firstState), log } });
    return saveRecord(fight);
  };
  const logbook: Logbook = new Logbook([work.id, ...targetsOf(work)], save, playback);
  const living = new Set(playback?.latest.flatMap(({ id, dead }) => (dead ? [] : [id])));
  try {
    const result = await runAtTable(session, procedureOf(work), { ...run, living, logbook });
    if (work.kind === "step" && result) changeBudget(fight, work.key, result.budget);
    return result;
  } finally {
    // A client that has lost the fight leaves the rest to the next one.
    if (!session.tenure.aborted) {
      changeRecord(fight, { underWay: undefined });
      await saveRecord(fight);
    }
  }
}

/** Finishes what a reload or a change of GM has cut short, or else names it. */
export async function finishCutShort(session: Session): Promise<void> {
  const { fight, controller } = session;
  if (!recordOf(fight).underWay) return;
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
    await runResumable(session, work, { playback: log });
    controller.notices.add("info", message("Table.cutShort.finished", { what }));
  } catch (error) {
    requireLeaderTab(session);
    changeRecord(fight, { underWay: undefined });
    await saveRecord(fight);
    controller.notices.add("warning", message("Table.cutShort.unfinished", { what, why: causeOf(error) }));
  }
  await whisper(session, what);
  controller.begin("idle");
}
