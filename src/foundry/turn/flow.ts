/** What a controller does as the tracker moves: keep the turns up, and suggest or play the NPCs'. */
import { type Message, message } from "../../engine/message.js";
import { closeQuestion } from "../prompts/queries.js";
import { budgetLeft, changeRecord, recordProblem } from "../fight/record.js";
import { areBothSidesUp, readFight } from "../fight/read-fight.js";
import type { FightController, Session } from "../fight/controller.js";
import { requireLeaderTab } from "../fight/session.js";
import { currentTurn, hasBegun, isCurrent, isViewed, type Turn } from "../fight/tracker.js";
import { isNpc, tacticsOf } from "../flags.js";
import { chosenModeOf, creatureBar, fightBar, modeNow, staysOutOfAutopilot, takesPartIn } from "../fight/modes.js";
import type { PlanView } from "../worker/planner.js";
import { type Mode, setting } from "../settings.js";
import { playPlan, type RunExtent } from "./play.js";
import { finishCutShort } from "./resumable.js";
import { offerSuggestion } from "./suggestion.js";
import { beginTurn, passInto } from "./upkeep.js";

/**
 * How a turn came to be looked at: the tracker moved `forward` or `back` to it, it was `found` under way after a reload
 * or a change of scene, or the GM has `asked` for it by changing its mode.
 */
type Arrival = "forward" | "back" | "found" | "asked";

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

/** A combatant that cannot be played still follows the fight's mode, so that Autopilot passes over it. */
function modeFor(controller: FightController, { entrant: { token }, fight }: Turn): Mode {
  if (token?.actor) return modeNow(token, controller);
  const mode = controller.untilPlayer ? "autopilot" : (tacticsOf(fight).mode ?? setting("mode"));
  return mode === "autopilot" && fightBar(fight) ? "suggest" : mode;
}

/** Why "run until the next player" goes no farther than an NPC. */
function causeOfHalt({ entrant: { token }, name }: Turn, mode: Mode): Message | undefined {
  if (!token || !isNpc(token)) return undefined;
  if (mode === "off") return message("Table.halted.off", { name });
  return mode === "suggest" && staysOutOfAutopilot(token) ? message("Table.halted.heldBack", { name }) : undefined;
}

/** Answers whether all went well. */
async function keepUpTo(session: Session, turn: Turn, arrival: Arrival, mode: Mode): Promise<boolean> {
  const { fight, entrant, round } = turn;
  let sound = true;
  if (arrival !== "back" && !hasBegun(turn)) {
    // The record that cannot be read may say that this turn has had its start.
    if (arrival === "found" && recordProblem(fight))
      changeRecord(fight, { round, begun: [entrant.id ?? ""], started: true });
    else sound = await passInto(session, turn);
    const recovers = arrival === "forward" && mode !== "off" && entrant.token?.actor && !entrant.isDefeated;
    if (recovers && isCurrent(turn)) await session.controller.recoveries.waitFor(turn);
  }
  return (await beginTurn(session, turn)) && sound;
}

export async function enterTurn(session: Session, turn: Turn, arrival: Arrival): Promise<void> {
  const { controller } = session;
  const { notices } = controller;
  const { fight, entrant, name } = turn;
  const { token } = entrant;
  const mode = modeFor(controller, turn);
  const isNews = controller.turnState?.turn.key !== turn.key;
  const isNew = arrival !== "back" && !hasBegun(turn);
  controller.lookAt(turn, mode);
  if (mode !== "off" && controller.activity === "idle")
    controller.begin("thinking", message("Table.status.thinking", { name }));
  const sound = await keepUpTo(session, turn, arrival, mode);
  if (!isCurrent(turn)) return;
  if (!isViewed(turn)) {
    controller.untilPlayer = false;
    if (mode !== "off" && arrival === "forward") notices.add("warning", message("Table.notViewed", { name }));
    return;
  }

  const auto = modeFor(controller, turn) === "autopilot" && sound && !session.signal.aborted;
  const runs = auto && (arrival === "asked" || (arrival === "forward" && isNew));
  if (!runs && !entrant.isDefeated) {
    const cause = controller.untilPlayer && causeOfHalt(turn, mode);
    if (cause) notices.add("info", cause, { fleeting: true });
    controller.untilPlayer = false;
    // The run has ended, and that is no change of mode for `refresh` to follow.
    controller.lookAt(turn, modeFor(controller, turn));
  }
  if (mode === "off") {
    controller.closeSuggestion();
    if (entrant.isDefeated && controller.untilPlayer) await advance(session, turn);
    return;
  }
  const wasAtWork = auto || budgetLeft(fight, turn.key) !== undefined;
  if (wasAtWork && !runs && isNews && arrival === "found")
    notices.add("warning", message("Table.interrupted", { name }));
  if (auto && !runs && arrival === "forward") notices.add("warning", message("Table.alreadyPlayed", { name }));
  const wantsAutopilot = token && chosenModeOf(token, fight) === "autopilot";
  const bar = (token && creatureBar(token)) ?? (wantsAutopilot ? fightBar(fight) : recordProblem(fight));
  if (bar) notices.warnOnce(bar);
  const plan = await offerSuggestion(controller, turn);
  if (runs && plan) return runTurn(session, turn, plan, "all", true);
  const passed = runs && (await finishTurn(session, turn, true));
  if (!passed && entrant.isDefeated) notices.add("info", message("Table.defeated", { name }));
}

/** Plans a turn because the GM asks, whatever its mode. */
export async function suggestTurn({ controller }: Session, turn: Turn): Promise<void> {
  controller.lookAt(turn, modeFor(controller, turn));
  if (!(await offerSuggestion(controller, turn)) && turn.entrant.isDefeated) {
    controller.notices.add("info", message("Table.defeated", { name: turn.name }));
  }
}

/** Plays some or all of a plan, and then ends the turn or suggests the rest. */
export async function runTurn(
  session: Session,
  turn: Turn,
  plan: PlanView,
  extent: RunExtent,
  unattended: boolean,
): Promise<void> {
  const { controller } = session;
  const { name, key } = turn;
  const isWanted = (): boolean => isCurrent(turn) && (!unattended || modeFor(controller, turn) === "autopilot");
  const run = { plan, turn, key, title: message("Table.played.turn", { name }), extent, unattended, isWanted };
  let finished = false;
  // It stays so until the session ends, by when the turn has passed or the rest of it is on show.
  controller.begin("running", message("Table.status.running", { name }));
  await controller.attempt(async () => (finished = await playPlan(session, run)));
  if (!finished) controller.untilPlayer = false;
  if (!isCurrent(turn) || session.tenure.aborted) return;
  if (finished && (await finishTurn(session, turn, unattended))) return;
  if (controller.openTurn) await offerSuggestion(controller, turn);
}

/** Whether the tracker has moved on. */
async function finishTurn(session: Session, turn: Turn, unattended: boolean): Promise<boolean> {
  const { controller, fight, signal } = session;
  if (signal.aborted || !(setting("endTurn") || controller.untilPlayer)) return false;
  const { state } = await readFight(fight);
  const obstacle = !areBothSidesUp(state)
    ? "oneSideLeft"
    : unattended && controller.stalemate.isReached(fight, state) && "stalemate";
  if (!obstacle) return advance(session, turn);
  controller.notices.add(obstacle === "stalemate" ? "warning" : "info", message(`Table.${obstacle}`));
  controller.untilPlayer = false;
  return false;
}

export async function advance(session: Session, turn: Turn): Promise<boolean> {
  const { controller, signal } = session;
  requireLeaderTab(session);
  if (!isCurrent(turn) || signal.aborted) return false;
  controller.handover = signal;
  try {
    await turn.fight.nextTurn();
  } finally {
    if (isCurrent(turn)) controller.handover = undefined;
  }
  if (isCurrent(turn)) controller.untilPlayer = false;
  return !isCurrent(turn);
}
