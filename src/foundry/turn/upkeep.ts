/** The rules for the start and the end of a turn, which every turn gets once, however the tracker came past it. */
import { message } from "../../engine/message.js";
import { changeRecord, recordOf, saveRecord } from "../fight/record.js";
import { storedEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { systemActor } from "../host/documents.js";
import { type Fight, type TokenDoc, tokensAround } from "../host/host.js";
import { levelOf } from "../host/levels.js";
import type { Played } from "../fight/history.js";
import { whisper } from "../fight/session.js";
import { latestTurn, rewind, type Turn, turnsPassed, turnBefore } from "../fight/tracker.js";
import { isNpc } from "../flags.js";
import { modeOf } from "../fight/modes.js";
import { offerBetween } from "./out-of-turn.js";
import { runResumable } from "./resumable.js";
import type { Session } from "../fight/controller.js";

type Edge = "turn-start" | "turn-end";

/** Twice the minute that most effects last. After a longer jump, only the last rounds are kept up. */
const MOST_ROUNDS_PASSED = 20;

/** Leaving a turn unplayed is a step too, so that undo returns to it. */
export function skipOf({ key, name, entrant }: Turn): Played {
  const names = { step: message("Table.played.skip", { name }), turn: message("Table.played.turn", { name }) };
  return { group: key, id: entrant.token?.uuid, names };
}

function isPersons({ entrant: { token } }: Turn): boolean {
  return !!token?.actor && !isNpc(token);
}

/**
 * Ends the turn before, keeps up every turn that the tracker has gone past, and offers the legendary and lair actions
 * that come in between. Answers whether all went well.
 */
export async function passInto(session: Session, turn: Turn): Promise<boolean> {
  const { fight, controller } = session;
  const { history, notices } = controller;
  const prior = latestTurn(fight);
  const passed = turnsPassed(turn, MOST_ROUNDS_PASSED);
  if (recordOf(fight).round > 0 && turn.round - recordOf(fight).round > MOST_ROUNDS_PASSED) {
    notices.add("warning", message("Table.longJump", { limit: MOST_ROUNDS_PASSED }));
  }
  // Undo does not reach back past a turn that a person has played.
  if (prior && isPersons(prior)) history.clear();
  const isSkipped =
    prior?.entrant.token?.actor && !isPersons(prior) && !prior.entrant.isDefeated && !history.has(prior.key);
  let sound = true;
  await history.record(isSkipped ? skipOf(prior) : undefined, async () => {
    if (prior) history.onUndo(message("Table.undoLabel.tracker"), () => rewind(turn, prior));
    for (const next of [...passed, turn]) {
      const last = latestTurn(fight);
      if (last && !recordOf(fight).started) sound = (await start(session, last)) && sound;
      sound = (await moveOn(session, last, next)) && sound;
    }
  });
  await whisper(session);
  return (await controller.attempt(() => offerBetween(session, prior, turn))) && sound;
}

/** Offers what is left of the legendary and lair actions, if a reload came between the last turn's end and this start. */
export async function resumeBetween(session: Session, turn: Turn): Promise<boolean> {
  return !isUnstarted(turn) || session.controller.attempt(() => offerBetween(session, turnBefore(turn), turn, true));
}

function isUnstarted({ fight, key }: Turn): boolean {
  return latestTurn(fight)?.key === key && !recordOf(fight).started;
}

/** Runs the rules for the start of a turn, unless it has had them. Answers whether all went well. */
export async function beginTurn(session: Session, turn: Turn): Promise<boolean> {
  return !isUnstarted(turn) || session.controller.history.record(undefined, () => start(session, turn));
}

function start(session: Session, turn: Turn): Promise<boolean> {
  changeRecord(session.fight, { started: true });
  return keepUp(session, turn, "turn-start");
}

/** The new turn is noted with the first thing that is saved, so that none of this can happen twice. */
async function moveOn(session: Session, last: Turn | undefined, { round, entrant }: Turn): Promise<boolean> {
  const record = recordOf(session.fight);
  const begun = [...(record.round === round ? record.begun : []), entrant.id ?? ""];
  changeRecord(session.fight, { round, begun, started: false });
  const sound = await keepUp(session, last, "turn-end");
  const isNewRound = record.round > 0 && record.round < round;
  return (!isNewRound || (await session.controller.attempt(() => keepUpBystanders(session)))) && sound;
}

/** One for each level, other than that of `token`, on which an effect of its making is borne. */
function bearersElsewhere(fight: Fight, token: TokenDoc): TokenDoc[] {
  const placeOf = (each: TokenDoc): string => `${each.parent?.id} ${levelOf(each)?.id}`;
  const bearers = tokensAround(fight).filter(
    (each) => placeOf(each) !== placeOf(token) && sourcesOn(each).includes(token.uuid),
  );
  return [...new Map(bearers.map((each) => [placeOf(each), each])).values()];
}

/** Who gave it each of the effects that the module has applied. */
function sourcesOn({ actor, uuid }: TokenDoc): string[] {
  const effects = [...(systemActor(actor)?.effects ?? [])].flatMap((effect) => storedEffect(effect) ?? []);
  return effects.map(({ sourceId = uuid }) => sourceId);
}

/** The rules see one level at a time, so they go over each on which this turn counts for something. */
async function keepUpToken(session: Session, token: TokenDoc, kind: Edge, byHand: boolean): Promise<void> {
  for (const { uuid } of [token, ...bearersElsewhere(session.fight, token)])
    await runResumable(session, { kind, id: token.uuid, byHand, anchorId: uuid });
}

function keepUp(session: Session, turn: Turn | undefined, kind: Edge): Promise<boolean> {
  const { fight, controller } = session;
  const token = turn?.entrant.token;
  return controller.attempt(() =>
    token ? keepUpToken(session, token, kind, modeOf(token, fight) === "off") : saveRecord(fight),
  );
}

/** A creature outside the tracker has no turn to count its effects by, so it is given one between the rounds. */
async function keepUpBystanders(session: Session): Promise<void> {
  const tokens = tokensAround(session.fight);
  const entered = new Set(game.combats.contents.flatMap(({ turns }) => turns.map(({ token }) => token)));
  const clocks = tokens.flatMap((token) => sourcesOn(token).flatMap((sourceId) => [token.uuid, sourceId]));
  for (const token of tokens.filter((each) => !entered.has(each) && clocks.includes(each.uuid))) {
    for (const kind of ["turn-start", "turn-end"] as const) await keepUpToken(session, token, kind, true);
  }
}
