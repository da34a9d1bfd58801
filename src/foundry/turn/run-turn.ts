/** Playing an NPC's turn, and passing it on. */
import { message } from "../../engine/message.js";
import { areBothSidesUp, readFight } from "../fight/read-fight.js";
import type { Session } from "../fight/controller.js";
import { requireLeaderTab } from "../fight/session.js";
import { isCurrent, isViewed, type Turn } from "../fight/tracker.js";
import { modeFor } from "../fight/modes.js";
import type { PlanView } from "../worker/planner.js";
import { setting } from "../settings.js";
import { playPlan, type RunExtent } from "./play.js";
import { offerSuggestion } from "./suggestion.js";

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
  const isWanted = (): boolean =>
    isCurrent(turn) && isViewed(turn) && (!unattended || modeFor(controller, turn) === "autopilot");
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
export async function finishTurn(session: Session, turn: Turn, unattended: boolean): Promise<boolean> {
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
