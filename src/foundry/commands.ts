/** What the GM can ask for. No command throws or rejects: each reports its own failure. */
import { message, TacticianError } from "../engine/message.js";
import type { ExploreOptions, TurnPath } from "../engine/planning/plan.js";
import { printScenario, scenarioFromState } from "../scenario/export.js";
import { isLeaderTab, becomeLeaderTab } from "./turn/leader-tab.js";
import { allControllers, attempt, clientNotices, clientPrompts, controllerOf, followed } from "./client.js";
import { show } from "./display.js";
import { creatureIn, readFight } from "./fight/read-fight.js";
import type { UndoExtent } from "./fight/history.js";
import type { Command, CommandOffer } from "./fight/offer.js";
import { currentTurn, isCurrent, isViewed, type Turn, turnUnderWay } from "./fight/tracker.js";
import { isNpc } from "./flags.js";
import { DEFAULT_FIGHTS, shownForecast } from "./preview/forecast.js";
import { type Fight, MODULE_ID } from "./host/host.js";
import { explainWhyNot } from "./preview/insights.js";
import { fightBar } from "./fight/modes.js";
import { selfChecker } from "./self-check/index.js";
import { enterTurn, suggestTurn } from "./turn/flow.js";
import type { RunExtent } from "./turn/play.js";
import { skipOf } from "./turn/upkeep.js";
import type { Session } from "./fight/controller.js";
import { concerning } from "./fight/session.js";
import { advance, runTurn } from "./turn/run-turn.js";

type Work = (session: Session, offer: CommandOffer) => Promise<unknown>;

async function asGm(work: () => unknown): Promise<void> {
  if (game.user.isGM) await attempt(work);
}

function requireActiveGm(): void {
  if (!game.user.isActiveGM)
    throw new TacticianError(message("Table.otherGm", { name: game.users.activeGM?.name ?? "" }));
}

/** Throws the reason if there is none, or if it is not this GM's to steer. */
export function turnToSteer(fight: Fight | undefined): Turn {
  requireActiveGm();
  if (selfChecker.isRunning) throw new TacticianError(message("Table.selfChecking"));
  const turn = currentTurn(fight);
  if (!turn) throw new TacticianError(message("Table.noFight"));
  if (!isViewed(turn)) throw new TacticianError(message("Table.notViewed", { name: turn.name }));
  return turn;
}

/** Does something with one turn, unless the tracker has left that turn by the time that it is due. */
export async function steer(turn: Turn, work: (session: Session) => Promise<unknown>): Promise<void> {
  if (!isLeaderTab()) await becomeLeaderTab();
  await controllerOf(turn.fight).command(async (session) => isCurrent(turn) && work(session));
}

export function requireNpc({ entrant: { token }, name }: Turn): void {
  if (token?.actor && !isNpc(token)) throw new TacticianError(message("Table.playersTurn", { name }));
}

/** Plans the current turn, whatever its mode. */
export function suggest(): Promise<void> {
  return asGm(() => {
    const turn = turnToSteer(followed()?.fight);
    requireNpc(turn);
    return steer(turn, (session) => suggestTurn(session, turn));
  });
}

function run(extent: RunExtent): Work {
  return async (session, { turn, plan }) => plan && runTurn(session, turn, plan, extent, false);
}

function takeBack(extent: UndoExtent): Work {
  return async (session, { turn, played }) => {
    const { controller, lines } = session;
    if (!played || controller.history.latest !== played) return;
    controller.begin("running", message("Table.status.undoing"));
    const kept = await controller.history.undo(extent);
    concerning(session, played.id);
    lines.push(message("Whisper.undone", { what: played.names[extent] }));
    for (const text of kept) controller.notices.add("warning", text);
    // If the tracker has gone back, its own hook brings up that turn.
    if (isCurrent(turn)) await enterTurn(session, turn, "back");
  };
}

const WORK: Readonly<Record<Command, Work>> = {
  runAll: run("all"),
  runNextStep: run("step"),
  moveOnly: run("move"),
  undoStep: takeBack("step"),
  undoTurn: takeBack("turn"),

  async skipTurn(session, { turn }) {
    session.controller.begin("running", message("Table.status.skipping", { name: turn.name }));
    if (await advance(session, turn)) await session.controller.history.record(skipOf(turn), () => Promise.resolve());
  },

  /** On a player's turn it first moves the tracker on. */
  async runUntilPlayer(session, { turn, plan }) {
    const bar = fightBar(turn.fight);
    if (bar) throw new TacticianError(bar);
    if (session.signal.aborted) return;
    session.controller.untilPlayer = true;
    const { token } = turn.entrant;
    if (plan) await runTurn(session, turn, plan, "all", false);
    else if (token?.actor && !isNpc(token)) await advance(session, turn);
    else await enterTurn(session, turn, "asked");
  },
};

/** `offer` is the one that was on show when the GM pressed. */
export function press(command: Command, offer: CommandOffer | undefined): Promise<void> {
  return asGm(async () => {
    if (!offer?.commands.includes(command)) return;
    const { turn } = offer;
    turnToSteer(turn.fight);
    if (controllerOf(turn.fight).accepts(offer)) await steer(turn, (session) => WORK[command](session, offer));
  });
}

export function dismissSuggestion(): void {
  followed()?.closeSuggestion();
}

export function choosePlan(path: TurnPath): void {
  const controller = followed();
  const { turn, plan, whyNot } = controller?.openTurn ?? {};
  if (!controller || controller.isPlaying || !turn || !plan) return;
  const { bestPath, alternatives } = plan.result;
  if (![bestPath, ...alternatives, whyNot?.path].includes(path)) return;
  const choice = path === bestPath ? undefined : { steps: path.steps, state: plan.state };
  controller.changeTurn(turn, { plan: { ...plan, chosen: path }, choice });
}

/** Stops every fight. Taking over also stops another tab of this user. Another GM is told whose it is to stop. */
export function stop(): void {
  for (const controller of allControllers()) controller.stop();
  void asGm(() => {
    if (game.combat?.started) requireActiveGm();
    return becomeLeaderTab();
  });
}

export function answerPrompt(id: number, key: string): void {
  for (const prompts of [clientPrompts, ...allControllers().map((each) => each.prompts)]) prompts.answer(id, key);
}

export function dismissNotice(id: number): void {
  for (const notices of [clientNotices, followed()?.notices]) notices?.remove((notice) => notice.id === id);
}

export function askWhyNot(insist: ExploreOptions["insist"]): Promise<void> {
  const controller = followed();
  return asGm(() => controller && explainWhyNot(controller, insist));
}

export function showDanger(on: boolean): void {
  show({ dangerShown: on && game.user.isGM });
}

export function startForecast(fight: Fight, fights = DEFAULT_FIGHTS): Promise<void> {
  return asGm(() => shownForecast.start(fight, fights));
}

export function cancelForecast(): void {
  shownForecast.cancel();
}

export function closeForecast(): void {
  shownForecast.close();
}

/** Saves the position as a scenario file that needs nothing else. */
export function exportPosition(): Promise<void> {
  return asGm(async () => {
    const fight = followed()?.fight;
    const token = (fight?.combatant ?? fight?.turns[0])?.token;
    if (!fight || !token) throw new TacticianError(message("Table.noFight"));
    const view = await readFight(fight);
    const scenario = scenarioFromState(view.state, creatureIn(view, token.uuid).id, turnUnderWay(fight).budget);
    foundry.utils.saveDataToFile(printScenario(scenario), "application/json", `${MODULE_ID}-position.json`);
  });
}

/** The self-check views a scene of its own, which would cut a turn short. */
export function selfCheck(): Promise<void> {
  return asGm(async () => {
    if (allControllers().some(({ isPlaying }) => isPlaying)) throw new TacticianError(message("Table.busy"));
    show({ selfCheck: await selfChecker.run() });
  });
}
