/**
 * Which client runs the NPCs. Foundry names one active GM, but that user may be logged in twice, so a flag on the user
 * names one tab. The server puts all writes in one order, and every tab therefore sees the same holder.
 */
import * as v from "valibot";
import { type Message, message } from "../../engine/message.js";
import { until } from "../../dnd5e/perform/waiting.js";
import { isNewer, readFlag, writeFlag } from "../host/flags.js";

const VERSION = 1;
/** A tab that has not answered by then has been closed. */
const ANSWER_MS = 3000;
/** Within a turn, a waiting tab calls the holder at most this often. */
const CALL_EVERY_MS = 10_000;

const FlagSchema = v.object({ version: v.literal(VERSION), holder: v.string(), caller: v.nullish(v.string()) });

const tab = { id: Math.random().toString(36).slice(2), lastCall: -Infinity };

function stored(): Partial<v.InferOutput<typeof FlagSchema>> {
  return v.parse(v.fallback(v.partial(FlagSchema), {}), readFlag(game.user, "charge"));
}

/** A newer version's flag is left alone, and then nothing tells this tab from another. */
export function leaderFlagProblem(): Message | undefined {
  return isNewer(readFlag(game.user, "charge"), VERSION) ? message("Table.flags.newerCharge") : undefined;
}

export function isLeaderTab(): boolean {
  return game.user.isActiveGM && (!!leaderFlagProblem() || stored().holder === tab.id);
}

/** Resolves once every change that this client has sent before has come back from the server. */
export async function roundTrip(): Promise<void> {
  if (!leaderFlagProblem()) await writeFlag(game.user, "charge", { echo: Math.random() });
}

export async function becomeLeaderTab(): Promise<void> {
  if (game.user.isActiveGM && !isLeaderTab())
    await writeFlag(game.user, "charge", { version: VERSION, holder: tab.id, caller: null });
}

/** Nobody is told when one of a user's tabs closes, so a waiting tab calls the holder, and takes over on silence. */
export async function callHolder(quietMs = CALL_EVERY_MS): Promise<void> {
  if (!game.user.isActiveGM || isLeaderTab() || Date.now() - tab.lastCall < quietMs) return;
  tab.lastCall = Date.now();
  await writeFlag(game.user, "charge", { caller: tab.id });
  if (!(await until(() => stored().caller !== tab.id, ANSWER_MS))) await becomeLeaderTab();
}

/** It leaves the holder as it is, in case another tab has taken over in the meantime. */
export async function answerCall(): Promise<void> {
  if (isLeaderTab() && stored().caller) await writeFlag(game.user, "charge", { caller: null });
}
