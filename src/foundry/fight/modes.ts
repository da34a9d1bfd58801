/** Whether a creature's turn is left alone, suggested or played. */
import { CORRECTIONS_VERSION } from "../../dnd5e/read/corrections.js";
import { isNewerEffect } from "../../dnd5e/perform/effects/effect-flag.js";
import { type Message, message } from "../../engine/message.js";
import { leaderFlagProblem, isLeaderTab } from "../turn/leader-tab.js";
import { recordProblem, recordOf } from "./record.js";
import { isNpc, sideOf, tacticsOf, tacticsProblem } from "../flags.js";
import { type Fight, type TokenDoc, isSystemUnverified, systemVersion } from "../host/host.js";
import { type Mode, setting } from "../settings.js";
import { systemActor } from "../host/documents.js";
import { isNewer, readFlag } from "../host/flags.js";
import { isScratch } from "../self-check/scratch-flag.js";
import type { Turn } from "./tracker.js";
import { sceneProblem } from "../scene/scene-settings.js";

/** A fight, and whether "run until the next player" is on in it. */
interface Steering {
  readonly fight: Fight;
  readonly untilPlayer: boolean;
}

/** What keeps a whole fight off Autopilot: a dnd5e that has not passed the self-check, or a flag that cannot be read. */
export function fightBar(fight: Fight | null | undefined): Message | undefined {
  const version = systemVersion();
  if (isSystemUnverified() && setting("checkedSystem") !== version) {
    return message("Table.untrustedSystem", { version });
  }
  const ofFight = fight && (recordProblem(fight) ?? tacticsProblem(fight, message("Table.flags.encounter")));
  const scene = fight?.combatant?.token?.parent;
  return ofFight ?? (scene ? sceneProblem(scene) : undefined) ?? leaderFlagProblem();
}

/** A flag of the creature's own that cannot be read. It might say anything, so the creature is never played unasked. */
export function creatureBar(token: TokenDoc): Message | undefined {
  const { name, actor } = token;
  const effects = [...(systemActor(actor)?.effects ?? [])];
  const isLater =
    (actor && isNewer(readFlag(actor, "corrections"), CORRECTIONS_VERSION)) || effects.some(isNewerEffect);
  return isLater
    ? message("Table.flags.newer", { name })
    : (tacticsProblem(token, name) ?? tacticsProblem(actor, name));
}

/** A hidden or neutral token plays by itself only if the GM chose that for the token or its actor. */
export function staysOutOfAutopilot(token: TokenDoc): boolean {
  return token.hidden || sideOf(token) === "neutral";
}

/** The mode that the GM asked for, and the level that decided it: the token, else the actor, the fight or the world. */
export function modeChoiceOf(token: TokenDoc, fight: Fight | null | undefined = game.combat): [Mode, level: string] {
  const modes = [token, token.actor, fight].map((holder) => tacticsOf(holder).mode);
  const mode = modes.find(Boolean) ?? setting("mode");
  const level = ["token", "actor", "fight"][modes.indexOf(mode)] ?? "world";
  const isHeldBack = mode === "autopilot" && !modes[0] && !modes[1] && staysOutOfAutopilot(token);
  return isHeldBack ? ["suggest", "heldBack"] : [mode, level];
}

export function chosenModeOf(token: TokenDoc, fight?: Fight | null): Mode {
  return isNpc(token) ? modeChoiceOf(token, fight)[0] : "off";
}

export function modeOf(token: TokenDoc, fight: Fight | null | undefined = game.combat): Mode {
  const mode = chosenModeOf(token, fight);
  return mode === "autopilot" && (fightBar(fight) ?? creatureBar(token)) ? "suggest" : mode;
}

/** While "run until the next player" is on, a creature on Suggest acts as on Autopilot. */
export function modeNow(token: TokenDoc, { fight, untilPlayer }: Steering): Mode {
  const mode = modeOf(token, fight);
  if (mode !== "suggest" || !untilPlayer) return mode;
  return staysOutOfAutopilot(token) || (fightBar(fight) ?? creatureBar(token)) ? mode : "autopilot";
}

/** A fight with every NPC off is left alone, unless the module has effects in it to look after. */
export function takesPartIn(fight: Fight): boolean {
  if (!isLeaderTab() || !fight.started || fight.turns.some(({ token }) => token && isScratch(token.parent)))
    return false;
  const { round, budgets } = recordOf(fight);
  return round > 0 || budgets.length > 0 || fight.turns.some(({ token }) => token && modeOf(token, fight) !== "off");
}

/** A combatant that cannot be played still follows the fight's mode, so that Autopilot passes over it. */
export function modeFor(controller: Steering, { entrant: { token }, fight }: Turn): Mode {
  if (token?.actor) return modeNow(token, controller);
  const mode = controller.untilPlayer ? "autopilot" : (tacticsOf(fight).mode ?? setting("mode"));
  return mode === "autopilot" && fightBar(fight) ? "suggest" : mode;
}
