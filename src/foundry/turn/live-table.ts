import { withMidi } from "../../dnd5e/midi/index.js";
import { createSystemTable, type SystemTable } from "../../dnd5e/perform/table.js";
import { message } from "../../engine/message.js";
import { isTaskForGm } from "../../engine/rules/procedure/look.js";
import { type Procedure, runAsync } from "../../engine/rules/procedure/run.js";
import type { AsyncTable } from "../../engine/rules/procedure/table.js";
import type { SimulationState } from "../../engine/model/state.js";
import { chooseReaction, chooseResistance, chooseToAvert, mayApplyDamage } from "../prompts/choices.js";
import { rollForOwner } from "../prompts/player-rolls.js";
import { changeLedger, saveRecord } from "../fight/record.js";
import { readFight } from "../fight/read-fight.js";
import { concerning, requireLeaderTab } from "../fight/session.js";
import { findToken } from "../host/host.js";
import { isInView } from "../host/levels.js";
import { viewedMap } from "../scene/scene-map.js";
import { openOnCanvas } from "./live-door.js";
import { moveOnCanvas } from "./live-move.js";
import { splitOnCanvas } from "./live-split.js";
import type { Logbook } from "./logbook.js";
import { findSystemToken } from "../host/documents.js";
import type { Session } from "../fight/controller.js";
import { isHandOver } from "../../engine/rules/procedure/hand-over.js";
import { dismissFromCanvas, summonOnCanvas } from "./live-summons.js";

/** They give the total of a roll that players are not to get. */
const STEALTH_LINES = [message("Play.hides").key, message("Play.failsToHide").key];

type Method = (request: never) => Promise<unknown>;

function wrapEach<Methods extends object>(methods: Methods, wrap: (method: Method) => Method): Methods {
  const entries = Object.entries(methods as Record<string, Method>);
  return Object.fromEntries(entries.map(([name, method]) => [name, wrap(method)])) as Methods;
}

export interface TableRun {
  /** Hears of a creature that the host stopped short. */
  readonly onBlocked?: (id: string) => void;
  /** The creatures known to have been alive when the procedure began. Every read adds to it. */
  readonly living?: Set<string>;
  readonly logbook?: Logbook;
  /** The creature on whose scene and level it is played, if not its subject. */
  readonly anchorId?: string;
}

/**
 * A monster at 0 HP reads as dead. One that has only just dropped is not dead until the rules say so, since it may
 * yet hold on, or burst.
 */
function withDeathsPending(state: SimulationState, living: Set<string>): SimulationState {
  const combatants = state.combatants.map((creature) => {
    if (!creature.dead) living.add(creature.id);
    const pending = creature.dead && living.has(creature.id) && !findToken(creature.id)?.actor?.statuses.has("dead");
    return pending ? { ...creature, dead: false } : creature;
  });
  return { ...state, combatants };
}

/** The actors that a call may change. Only Midi-QOL, which brings its own `use`, gets to the targets while it begins. */
function actorsOf(request: Partial<Parameters<SystemTable["begin"]>[0]> | undefined): string[] {
  const ids = [request?.id ?? "", ...((request?.use && request.step?.targets) ?? [])];
  return ids.flatMap((id) => (id && findToken(id)?.actor?.uuid) || []);
}

/** Plays one procedure of the rules at the real table, on the scene and level of its subject. */
export async function runAtTable<Result>(
  session: Session,
  subjectId: string,
  procedure: Procedure<Result>,
  { onBlocked, living = new Set(), logbook, anchorId = subjectId }: TableRun = {},
): Promise<Result> {
  const { controller, fight, lines, signal } = session;
  const { authorship, notices } = controller;
  const anchor = findToken(anchorId);
  const read = async (): Promise<SimulationState> => withDeathsPending((await readFight(fight, anchor)).state, living);
  // An area is shown only where the GM is looking.
  const frame = canvas.ready && anchor && isInView(anchor) ? viewedMap : undefined;
  const system = wrapEach(
    createSystemTable({ tokenOf: findSystemToken, read, report: (line) => notices.tell(line), frame }),
    (method) => (request) => authorship.write(actorsOf(request), () => method(request)),
  );
  const { finish, ...calls } = system;
  const table: AsyncTable = {
    ...calls,
    read,
    move: async (request) => {
      const voluntary = request.mode !== "forced" && request.mode !== "teleport";
      if (voluntary && (signal.aborted || game.paused)) return;
      const arrived = await moveOnCanvas(session, request);
      if (!arrived && voluntary && !signal.aborted && !game.paused) onBlocked?.(request.id);
    },
    openDoors: (request) => openOnCanvas(session, request),
    change: async (request) => {
      const { reactionUsed, marks } = request.change;
      changeLedger(fight, request.id, { ...(reactionUsed !== undefined && { reactionUsed }), ...(marks && { marks }) });
      await saveRecord(fight);
      await system.change(request);
    },
    split: (request) => authorship.write("anyone", () => splitOnCanvas(controller, request)),
    summon: (request) => authorship.write("anyone", () => summonOnCanvas(controller, request)),
    dismiss: ({ id }) => authorship.write("anyone", () => dismissFromCanvas(controller, findToken(id))),
    rollSave: async (request) => (await rollForOwner(session, request)) ?? system.rollSave(request),
    rollCheck: async (request) => (await rollForOwner(session, request)) ?? system.rollCheck(request),
    applyDamage: async (request) => ((await mayApplyDamage(session, request)) ? system.applyDamage(request) : 0),
    chooseReaction: (request) => chooseReaction(session, request),
    chooseResistance: (request) => chooseResistance(session, request),
    chooseToAvert: async (request) => chooseToAvert(session, request, await read()),
    report: (line) => {
      concerning(session, subjectId);
      if (isTaskForGm(line)) notices.add("warning", line);
      if (isHandOver(line)) notices.tell(line, "warning");
      else if (STEALTH_LINES.includes(line.key)) notices.tell(line);
      else lines.push(line);
      return Promise.resolve();
    },
  };
  const guarded = wrapEach(table, (method) => (request: { id?: string } | null) => {
    requireLeaderTab(session);
    concerning(session, request?.id);
    return method(request as never);
  });
  // Midi-QOL's rolls are told back outside the log, so that a playback tells them in the same way.
  const shared = withMidi(logbook?.around(guarded) ?? guarded, findSystemToken, () =>
    session.tenure.aborted ? undefined : controller.attempt(() => saveRecord(fight)),
  );
  try {
    return await runAsync(procedure, shared);
  } finally {
    await finish();
  }
}
