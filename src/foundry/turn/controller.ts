import { message, TacticianError } from "../../engine/message.js";
import { modeNow } from "../asking/choices.js";
import { isInCharge } from "../charge.js";
import { display, type PlanView, show } from "../display.js";
import { budgetLeft, changeRecord, EMPTY_RECORD, recordOf, saveRecord } from "../fight-record.js";
import { bothSidesStand, readFight } from "../fight-state.js";
import { chosenModeOf, isNpc, modeOf, tacticsOf } from "../flags.js";
import type { Fight } from "../host.js";
import { notify, warnOnce } from "../notices.js";
import { isScratch } from "../self-check/scratch-flag.js";
import { type Mode, setting } from "../settings.js";
import { sleep } from "../waiting.js";
import { beginTurn, passInto } from "./between-turns.js";
import { clearHistory } from "./history.js";
import { playPlan, type Reach } from "./play.js";
import { awaitRecovery, forgetRecoveries } from "./recovery.js";
import { attempt, enqueue, requireCharge, type Session, whisper } from "./session.js";
import { isStalemate } from "./stalemate.js";
import { closeSuggestion, offerSuggestion, openTurn } from "./suggestion.js";
import { currentTurn, hasBegun, isCurrent, isReordering, latestTurn, type Turn } from "./tracker.js";

/**
 * How a turn came to be looked at: the tracker moved `forward` or `back` to it, it was `found` under way after a reload
 * or a change of scene, or the GM has `asked` for it by changing its mode.
 */
type Arrival = "forward" | "back" | "found" | "asked";

interface TrackerState {
  readonly round: number | null;
  readonly turn: number | null;
  readonly combatantId: string | null;
}

/** The stop signal of the run that is advancing the tracker, so that a stop between two turns is not lost. */
let handover: AbortSignal | undefined;
/** The turn last looked at, and the mode that it had then. */
let seen: { readonly turn: Turn; readonly mode: Mode } | undefined;

/** The turn hook can come well after the tracker has moved, and only it may begin a turn. */
const announced = new WeakMap<Fight, string | undefined>();

/** The fight that the commands act on. */
export function followedFight(): Fight | undefined {
  return openTurn()?.fight ?? game.combat ?? undefined;
}

/** A fight with every NPC off is left alone, unless the module has effects in it to look after. */
export function takesPartIn(fight: Fight): boolean {
  if (!isInCharge() || !fight.started || fight.turns.some(({ token }) => token && isScratch(token.parent)))
    return false;
  const { round, budgets } = recordOf(fight);
  return round > 0 || budgets.length > 0 || fight.turns.some(({ token }) => token && modeOf(token, fight) !== "off");
}

export function onTurnChange(fight: Fight, prior: TrackerState | undefined, current: TrackerState): void {
  announced.set(fight, currentTurn(fight)?.key);
  // Editing initiative fires the hook too.
  if (isReordering() || (prior?.round === current.round && prior.combatantId === current.combatantId)) return;
  const signal = handover;
  handover = undefined;
  const rounds = (current.round ?? 0) - (prior?.round ?? 0);
  const forward = rounds === 0 ? (current.turn ?? 0) >= (prior?.turn ?? 0) : rounds > 0;
  if (!forward) forgetRecoveries(fight.turns);
  // Notices stay on show while turns pass by themselves, until a person moves the tracker on.
  if (forward && !signal && display().notices.length > 0) show({ notices: [] });
  if (seen?.turn.fight === fight || takesPartIn(fight)) closeSuggestion();
  const turn = currentTurn(fight);
  if (turn && takesPartIn(fight))
    void enqueue(fight, (session) => enterTurn(session, turn, forward ? "forward" : "back"), signal);
  if (!fight.started && recordOf(fight).round > 0) void enqueue(fight, restart);
}

/** Picks up the turn that is under way, without playing anything. */
export function resumeFight(fight: Fight | null | undefined): void {
  const turn = currentTurn(fight);
  if (turn) announced.set(turn.fight, turn.key);
  if (turn && takesPartIn(turn.fight)) void enqueue(turn.fight, (session) => enterTurn(session, turn, "found"));
}

/** Brings the suggestion up to date with the table, and follows a change of mode. */
export function refresh(): Promise<void> {
  const turn = currentTurn(followedFight());
  if (!turn || !(takesPartIn(turn.fight) || openTurn())) return Promise.resolve();
  if (announced.get(turn.fight) !== turn.key) return Promise.resolve();
  return enqueue(turn.fight, async (session) => {
    if (!isCurrent(turn) || !isViewed(turn)) return;
    const changed = seen?.turn.key !== turn.key || seen.mode !== modeFor(turn);
    if (changed) await enterTurn(session, turn, seen?.turn.key === turn.key || !hasBegun(turn) ? "asked" : "found");
    else if (openTurn()) await offerSuggestion(turn);
  });
}

export function forgetFight(fight: Fight): void {
  if (seen?.turn.fight !== fight) return;
  seen = undefined;
  closeSuggestion();
  clearHistory();
}

async function restart({ fight }: Session): Promise<void> {
  clearHistory();
  changeRecord(fight, EMPTY_RECORD);
  await saveRecord(fight);
}

/** A combatant that cannot be played still follows the fight's mode, so that Autopilot passes over it. */
function modeFor({ entrant: { token }, fight }: Turn): Mode {
  if (token?.actor) return modeNow(token, fight);
  return display().untilPlayer ? "autopilot" : (tacticsOf(fight).mode ?? setting("mode"));
}

function isViewed({ fight }: Turn): boolean {
  return canvas.ready && fight.turns.some(({ token }) => token && token.parent === canvas.scene);
}

export async function enterTurn(session: Session, turn: Turn, arrival: Arrival): Promise<void> {
  const { fight, entrant, name } = turn;
  const { token } = entrant;
  const mode = modeFor(turn);
  const isNews = seen?.turn.key !== turn.key;
  seen = { turn, mode };
  if (!isViewed(turn)) {
    show({ untilPlayer: false });
    if (mode !== "off" && arrival === "forward") notify("warning", message("Table.notViewed", { name }));
    return;
  }

  if (mode !== "off" && display().activity === "idle")
    show({ activity: "thinking", status: message("Table.status.thinking", { name }) });
  const isNew = arrival !== "back" && !hasBegun(turn);
  let sound = true;
  if (isNew) {
    const before = latestTurn(fight)?.entrant.token;
    // Undo does not reach back past a turn that a person has played.
    if (before?.actor && !isNpc(before)) clearHistory();
    sound = await passInto(session, turn);
    if (arrival === "forward" && mode !== "off" && token?.actor && !entrant.isDefeated && isCurrent(turn)) {
      await awaitRecovery(turn);
    }
  }
  if (latestTurn(fight)?.key === turn.key && !recordOf(fight).started) {
    sound = (await attempt(() => beginTurn(session, turn))) && sound;
  }
  if (!isCurrent(turn)) return;

  const auto = modeFor(turn) === "autopilot" && sound && !session.signal.aborted;
  const runs = auto && (arrival === "asked" || (arrival === "forward" && isNew));
  if (!runs && !entrant.isDefeated) show({ untilPlayer: false });
  if (mode === "off") {
    closeSuggestion();
    if (entrant.isDefeated && display().untilPlayer) await advance(session, turn);
    return;
  }
  const wasAtWork = auto || budgetLeft(fight, turn.key) !== undefined;
  if (wasAtWork && !runs && isNews && (arrival === "found" || (arrival === "forward" && auto))) {
    notify("warning", message(arrival === "found" ? "Table.interrupted" : "Table.alreadyPlayed", { name }));
  }
  if (token && chosenModeOf(token, fight) !== modeOf(token, fight)) warnOnce(untrustedSystem().detail);
  const plan = await offerSuggestion(turn);
  if (runs && plan) return runTurn(session, turn, plan, "all", true);
  const passed = runs && (await finishTurn(session, turn, true));
  if (!passed && entrant.isDefeated) notify("info", message("Table.defeated", { name }));
}

export function untrustedSystem(): TacticianError {
  return new TacticianError(message("Table.untrustedSystem", { version: game.system.version }));
}

/** Plays some or all of a plan, and then ends the turn or suggests the rest. */
export async function runTurn(
  session: Session,
  turn: Turn,
  plan: PlanView,
  reach: Reach,
  unattended: boolean,
): Promise<void> {
  const { name } = turn;
  const isWanted = (): boolean => isCurrent(turn) && (!unattended || modeFor(turn) === "autopilot");
  let outcome: Awaited<ReturnType<typeof playPlan>> | undefined;
  // It stays so until the session ends, by when the turn has passed or the rest of it is on show.
  show({ activity: "running", status: message("Table.status.running", { name }) });
  if (unattended) await sleep(setting("pace") * 1000, session.signal);
  await attempt(async () => (outcome = await playPlan(session, { plan, key: turn.key, reach, unattended, isWanted })));
  if (plan.result.morale) session.lines.unshift(message(`Table.morale.${plan.result.morale}`, { name }));
  if (outcome?.finished && session.lines.length === 0) session.lines.push(message("Whisper.nothing"));
  await whisper(session, message("Whisper.heading", { name, reason: plan.chosen.reason }));
  if (!outcome?.finished) show({ untilPlayer: false });
  if (!isCurrent(turn)) return;
  requireCharge(session);
  if (outcome?.finished && (await finishTurn(session, turn, unattended))) return;
  if (openTurn()) await offerSuggestion(turn, outcome?.rest);
}

/** Whether the tracker has moved on. */
async function finishTurn(session: Session, turn: Turn, unattended: boolean): Promise<boolean> {
  if (session.signal.aborted || !(setting("endTurn") || display().untilPlayer)) return false;
  const { state } = await readFight(turn.fight);
  const obstacle = !bothSidesStand(state) ? "oneSideLeft" : unattended && isStalemate(turn.fight, state) && "stalemate";
  if (!obstacle) return advance(session, turn);
  notify(obstacle === "stalemate" ? "warning" : "info", message(`Table.${obstacle}`));
  show({ untilPlayer: false });
  return false;
}

export async function advance(session: Session, turn: Turn): Promise<boolean> {
  requireCharge(session);
  if (!isCurrent(turn) || session.signal.aborted) return false;
  handover = session.signal;
  try {
    await turn.fight.nextTurn();
  } finally {
    if (isCurrent(turn)) handover = undefined;
  }
  if (isCurrent(turn)) show({ untilPlayer: false });
  return !isCurrent(turn);
}
