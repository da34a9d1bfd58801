/** What this client runs: a controller for each fight, and the notices and questions that belong to none. */
import type { Message } from "../engine/message.js";
import { Prompts } from "./prompts/prompts.js";
import { show } from "./display.js";
import { type ControllerView, FightController } from "./fight/controller.js";
import type { Fight } from "./host/host.js";
import { causeOf, type Notice, Notices } from "./notices.js";
import { Superseded } from "./worker/line.js";

const NO_FIGHT: ControllerView = {
  activity: "idle",
  status: undefined,
  untilPlayer: false,
  suggestion: undefined,
  whyNot: undefined,
  offer: undefined,
};

const controllers = new Map<Fight, FightController>();
export const clientNotices = new Notices(publish);
export const clientPrompts = new Prompts(publish);

export function controllerOf(fight: Fight): FightController {
  const controller = controllers.get(fight) ?? new FightController(fight, publish);
  controllers.set(fight, controller);
  return controller;
}

export function allControllers(): FightController[] {
  return [...controllers.values()];
}

export function dropController(fight: Fight): void {
  controllers.delete(fight);
  publish();
}

/** The fight in the tracker. With none there, one on another scene that is at work or has something to tell. */
export function followed(): FightController | undefined {
  if (!game.user?.isGM) return undefined;
  if (game.combat) return controllerOf(game.combat);
  return allControllers().find(({ isPlaying, notices }) => isPlaying || notices.list.length > 0);
}

export function publish(): void {
  const controller = followed();
  show({
    ...(controller?.view ?? NO_FIGHT),
    notices: [...clientNotices.list, ...(controller?.notices.list ?? [])],
    prompts: [clientPrompts, ...allControllers().map(({ prompts }) => prompts)].flatMap(({ open }) => open),
  });
}

export function notify(level: Notice["level"], text: Message): void {
  clientNotices.add(level, text);
}

/** For work that belongs to no fight. The GM is told if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Superseded)) notify("error", causeOf(error));
  }
}

/** Whether a change is one that the module is making right now, in any fight. */
export function isOwnWrite(userId: string, actorUuid?: string): boolean {
  return allControllers().some(({ authorship }) => authorship.isWriting(userId, actorUuid));
}
