/** What the GM can ask for. No command throws or rejects: each reports its own failure. */
import { message, TacticianError } from "../engine/message.js";
import type { ExploreOptions, TurnPath } from "../engine/planning/plan.js";
import { printScenario, scenarioFromState } from "../scenario/export.js";
import { isInCharge, takeCharge } from "./charge.js";
import { display, show } from "./display.js";
import { creatureIn, readFight } from "./fight-state.js";
import { isNpc, systemIsTrusted } from "./flags.js";
import { DEFAULT_FIGHTS, showForecast } from "./forecast.js";
import { type Fight, MODULE_ID } from "./host.js";
import { explainWhyNot } from "./insights.js";
import { notify } from "./notices.js";
import { runSelfCheck } from "./self-check/index.js";
import { advance, enterTurn, followedFight, runTurn, untrustedSystem } from "./turn/controller.js";
import { undo } from "./turn/history.js";
import type { Reach } from "./turn/play.js";
import { attempt, enqueue, interrupt, type Session } from "./turn/session.js";
import { closeSuggestion, offerSuggestion, openTurn } from "./turn/suggestion.js";
import { currentTurn, isCurrent, type Turn } from "./turn/tracker.js";

export { answerPrompt } from "./asking/prompts.js";
export { cancelForecast, closeForecast } from "./forecast.js";
export { dismissNotice } from "./notices.js";

let commandPending = false;

async function asGm(work: () => unknown): Promise<void> {
  if (game.user.isGM) await attempt(work);
}

/** Throws the reason if there is none, or if it is not this GM's to steer. */
export function turnToSteer(): Turn {
  if (!game.user.isActiveGM) {
    throw new TacticianError(message("Table.otherGm", { name: game.users.activeGM?.name ?? "" }));
  }
  const turn = currentTurn(followedFight());
  if (!turn) throw new TacticianError(message("Table.noFight"));
  return turn;
}

/** Steers the current turn. A second click while the first is still at work is dropped, so that nothing runs twice. */
export function steer(work: (session: Session, turn: Turn) => Promise<unknown>): Promise<void> {
  return asGm(async () => {
    const turn = turnToSteer();
    if (!isInCharge()) await takeCharge();
    if (commandPending || ["running", "waiting"].includes(display().activity)) return;
    commandPending = true;
    await enqueue(turn.fight, async (session) => isCurrent(turn) && work(session, turn));
    commandPending = false;
  });
}

function requireNpc({ entrant: { token }, name }: Turn): void {
  if (token?.actor && !isNpc(token)) throw new TacticianError(message("Table.playersTurn", { name }));
}

/** Plans the current turn, whatever its mode. */
export function suggest(): Promise<void> {
  return steer(async (_, turn) => {
    requireNpc(turn);
    if (!(await offerSuggestion(turn)) && turn.entrant.isDefeated) {
      notify("info", message("Table.defeated", { name: turn.name }));
    }
  });
}

/** What runs is the plan that was on show at the click. With none on show, the click only makes one. */
function run(reach: Reach): Promise<void> {
  const plan = openTurn() && display().suggestion;
  return plan ? steer((session, turn) => runTurn(session, turn, plan, reach, false)) : suggest();
}

export const runAll = (): Promise<void> => run("all");
export const runNextStep = (): Promise<void> => run("step");
export const moveOnly = (): Promise<void> => run("move");

export function skipTurn(): Promise<void> {
  return steer((session, turn) => {
    requireNpc(turn);
    show({ activity: "running", status: message("Table.status.skipping", { name: turn.name }) });
    return advance(session, turn);
  });
}

export function dismissSuggestion(): void {
  closeSuggestion();
}

export function choosePlan(path: TurnPath): void {
  const { suggestion, whyNot } = display();
  if (!suggestion) return;
  const { bestPath, alternatives } = suggestion.result;
  if ([bestPath, ...alternatives, whyNot?.path].includes(path)) show({ suggestion: { ...suggestion, chosen: path } });
}

/** Taking over also stops another tab of this user. */
export function stop(): void {
  interrupt();
  void attempt(takeCharge);
}

/** On a player's turn it first moves the tracker on. */
export function runUntilPlayer(): Promise<void> {
  return steer(async (session, turn) => {
    if (!systemIsTrusted()) throw untrustedSystem();
    if (session.signal.aborted) return;
    show({ untilPlayer: true });
    const { token } = turn.entrant;
    const plan = openTurn() && display().suggestion;
    if (plan) await runTurn(session, turn, plan, "all", false);
    else if (token?.actor && !isNpc(token)) await advance(session, turn);
    else await enterTurn(session, turn, "asked");
  });
}

function takeBack(extent: "step" | "turn"): Promise<void> {
  return steer(async (session, turn) => {
    if (!display().canUndo) return notify("info", message("Table.nothingToUndo"));
    show({ activity: "running", status: message("Table.status.undoing") });
    const kept = await undo(extent);
    session.lines.push(message(`Whisper.undone.${extent}`), ...kept);
    for (const text of kept) notify("warning", text);
    // If the tracker has gone back, its own hook brings up that turn.
    if (isCurrent(turn)) await enterTurn(session, turn, "back");
  });
}

export const undoStep = (): Promise<void> => takeBack("step");
export const undoTurn = (): Promise<void> => takeBack("turn");

export function askWhyNot(insist: ExploreOptions["insist"]): Promise<void> {
  return asGm(() => explainWhyNot(insist));
}

export function showDanger(on: boolean): void {
  show({ dangerShown: on && game.user.isGM });
}

export function startForecast(fight: Fight, fights = DEFAULT_FIGHTS): Promise<void> {
  return asGm(() => showForecast(fight, fights));
}

/** Saves the position as a scenario file that needs nothing else. */
export function exportPosition(): Promise<void> {
  return asGm(async () => {
    const fight = followedFight();
    const token = (fight?.combatant ?? fight?.turns[0])?.token;
    if (!fight || !token) throw new TacticianError(message("Table.noFight"));
    const view = await readFight(fight);
    const scenario = scenarioFromState(view.state, creatureIn(view, token.uuid).id);
    foundry.utils.saveDataToFile(printScenario(scenario), "application/json", `${MODULE_ID}-position.json`);
  });
}

export function selfCheck(): Promise<void> {
  return asGm(async () => show({ selfCheck: await runSelfCheck() }));
}
