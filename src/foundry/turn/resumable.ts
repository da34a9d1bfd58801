/** The procedures that are finished after a reload, each as plain data from which it can be started again. */
import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { checkStep } from "../../engine/rules/targeting/legality.js";
import { afterMoveByHand, afterDamageByHand, afterDoorByHand } from "../../engine/rules/procedure/by-hand.js";
import type { IsApplied } from "../../engine/rules/procedure/lapses.js";
import { type Procedure, seeing } from "../../engine/rules/procedure/run.js";
import { performStep, type StepResult } from "../../engine/rules/procedure/step.js";
import { endTurn, startTurn } from "../../engine/rules/procedure/turn.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { TurnAction } from "../../engine/model/turn.js";
import { changeBudget, changeRecord, saveRecord } from "../fight/record.js";
import { requireLeaderTab } from "../fight/session.js";
import { findToken } from "../host/host.js";
import { runAtTable, type TableRun } from "./live-table.js";
import { Logbook } from "./logbook.js";
import { systemActor } from "../host/documents.js";
import type { Session } from "../fight/controller.js";
import type { Log, Resumable } from "../fight/under-way.js";
import { midiHandlesConcentration } from "../../dnd5e/midi/index.js";
import { findCombatant, withCombatant } from "../../engine/rules/creature/creature.js";

export const isApplied: IsApplied = (bearerId, key) => {
  const effect = systemActor(findToken(bearerId)?.actor)?.effects.get(key);
  return !!effect && !!storedEffect(effect);
};

type Playback = TableRun & {
  readonly playback?: Log;
  /** Comes before each save of the log. */
  readonly onSave?: () => void;
};

/** All but the answers to a card, whose procedures are made from the card. */
export type SelfContained = Exclude<Resumable, { kind: "card" }>;

/** Keeps the rules from rolling a save that Midi-QOL rolls. */
function withoutConcentration(id: string): (state: SimulationState) => SimulationState {
  return (state) => {
    const creature = findCombatant(state, id);
    return creature?.hp ? withCombatant(state, { ...creature, concentratingOn: undefined }) : state;
  };
}

function procedureOf(work: SelfContained): Procedure<StepResult | void> {
  switch (work.kind) {
    case "step":
      return performStep(work.id, work.step, work.budget);
    case "turn-start":
      return startTurn(work.id, { byHand: work.byHand, isApplied });
    case "turn-end":
      return endTurn(work.id, { byHand: work.byHand, isApplied });
    case "moved":
      return afterMoveByHand(work.id, work.move);
    case "door":
      return afterDoorByHand(work.id);
    case "wound": {
      const procedure = afterDamageByHand(work.id, work.wound);
      return midiHandlesConcentration() ? seeing(withoutConcentration(work.id), procedure) : procedure;
    }
  }
}

export function targetsOf(work: Resumable): readonly string[] {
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

export function runResumable(session: Session, work: SelfContained, run: Playback = {}): Promise<StepResult | void> {
  function* procedure(): Procedure<StepResult | void> {
    const result = yield* procedureOf(work);
    if (work.kind === "step" && result) changeBudget(session.fight, work.key, result.budget);
    return result;
  }
  return runLogged(session, work, procedure(), run);
}

/** Saves the record with the work: from before the first write, and again at the end. */
export async function runLogged<Result>(
  session: Session,
  work: Resumable,
  procedure: Procedure<Result>,
  { playback, onSave, ...run }: Playback = {},
): Promise<Result> {
  const { fight } = session;
  const lastCardId = game.messages.contents.at(-1)?.id;
  const save = (log: Log): Promise<void> => {
    requireLeaderTab(session);
    onSave?.();
    changeRecord(fight, { underWay: { work: withoutWayAhead(work, log, logbook.firstState), log, lastCardId } });
    return saveRecord(fight);
  };
  const logbook: Logbook = new Logbook([work.id, ...targetsOf(work)], save, playback);
  const living = new Set(playback?.latest.flatMap(({ id, dead }) => (dead ? [] : [id])));
  if (work.kind === "wound" && !playback) living.add(work.id);
  try {
    return await runAtTable(session, work.id, procedure, { ...run, living, logbook, anchorId: work.anchorId });
  } finally {
    // A client that has lost the fight leaves the rest to the next one.
    if (!session.tenure.aborted) {
      changeRecord(fight, { underWay: undefined });
      await saveRecord(fight);
    }
  }
}
