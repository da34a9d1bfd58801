/** Entering a turn: its upkeep, and whether it is then left alone, suggested or played. */
import { type Message, message } from "../../engine/message.js";
import { budgetLeft, changeRecord, recordProblem } from "../fight/record.js";
import type { Session } from "../fight/controller.js";
import { hasBegun, isCurrent, isViewed, type Turn } from "../fight/tracker.js";
import { isNpc } from "../flags.js";
import { chosenModeOf, creatureBar, fightBar, staysOutOfAutopilot, modeFor } from "../fight/modes.js";
import type { Mode } from "../settings.js";
import { offerSuggestion } from "./suggestion.js";
import { beginTurn, passInto, resumeBetween } from "./upkeep.js";
import { advance, finishTurn, runTurn } from "./run-turn.js";

/**
 * How a turn came to be looked at: the tracker moved `forward` or `back` to it, it was `found` under way after a reload
 * or a change of scene, or the GM has `asked` for it by changing its mode.
 */
type Arrival = "forward" | "back" | "found" | "asked";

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
  } else if (arrival === "found") sound = await resumeBetween(session, turn);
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
