/** What a controller takes up when the tracker moves, the table changes or the page has loaded. */
import { closeQuestion } from "../prompts/queries.js";
import type { FightController } from "../fight/controller.js";
import { currentTurn, hasBegun, isCurrent, isViewed } from "../fight/tracker.js";
import { takesPartIn, modeFor } from "../fight/modes.js";
import { offerSuggestion } from "./suggestion.js";
import { finishCutShort } from "./cut-short.js";
import { enterTurn } from "./flow.js";

export interface TrackerState {
  readonly round: number | null;
  readonly turn: number | null;
  readonly combatantId: string | null;
}

export function onTurnChange(
  controller: FightController,
  prior: TrackerState | undefined,
  current: TrackerState,
): void {
  const { fight } = controller;
  const turn = currentTurn(fight);
  controller.announcedKey = turn?.key;
  // Editing initiative fires the hook too.
  if (controller.isReordering || (prior?.round === current.round && prior.combatantId === current.combatantId)) return;
  const signal = controller.handover;
  controller.handover = undefined;
  const rounds = (current.round ?? 0) - (prior?.round ?? 0);
  const forward = rounds === 0 ? (current.turn ?? 0) >= (prior?.turn ?? 0) : rounds > 0;
  if (!forward) controller.recoveries.forget();
  // Notices stay on show while turns pass by themselves, until a person moves the tracker on.
  if (forward && !signal) controller.notices.remove();
  controller.closeSuggestion();
  if (!turn || !takesPartIn(fight)) return;
  void controller.enqueue((session) => enterTurn(session, turn, forward ? "forward" : "back"), signal);
}

/** Picks up the turn that is under way. It finishes a step that was cut short, and begins none. */
export function resumeFight(controller: FightController): void {
  const turn = currentTurn(controller.fight);
  controller.announcedKey = turn?.key;
  if (!turn || !takesPartIn(turn.fight)) return;
  void controller.enqueue(async (session) => {
    await closeQuestion(session.fight);
    await finishCutShort(session);
    await enterTurn(session, turn, "found");
  });
}

/** Brings the suggestion up to date with the table, and follows a change of mode. */
export function refresh(controller: FightController): Promise<void> {
  const turn = currentTurn(controller.fight);
  if (!turn || !(takesPartIn(turn.fight) || controller.openTurn)) return Promise.resolve();
  if (controller.announcedKey !== turn.key) return Promise.resolve();
  return controller.enqueue(async (session) => {
    if (!isCurrent(turn) || !isViewed(turn)) return;
    const seen = controller.turnState;
    const isSeen = seen?.turn.key === turn.key;
    if (!isSeen || seen.mode !== modeFor(controller, turn)) {
      await enterTurn(session, turn, isSeen || !hasBegun(turn) ? "asked" : "found");
    } else if (controller.openTurn) await offerSuggestion(controller, turn);
  });
}
