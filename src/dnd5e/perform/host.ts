/** The one place where carrying out a turn reaches for the host's globals. */
import { formatMessage, message, TacticianError, type Message } from "../../engine/message.js";
import type { Data, HostRoll, HostScene, RollMethod, SystemActor, SystemToken } from "./documents.js";

export const FLAG_SCOPE = "npc-tactician";

export interface StatusDefinition {
  readonly id: string;
  readonly _id?: string;
  readonly name: string;
  readonly img?: string;
  /** Statuses that come and go with it, as `incapacitated` does with `paralyzed`. */
  readonly statuses?: readonly string[];
  /** Statuses that it starts and that outlive it, as `prone` does `unconscious`. */
  readonly riders?: readonly string[];
}

interface Host {
  readonly game: {
    readonly release: { readonly generation: number };
    readonly system: { readonly version: string };
    readonly user: { readonly targets: Iterable<{ readonly id: string }> };
    readonly settings: { get(scope: string, key: string): unknown };
    readonly i18n: { localize(key: string): string };
    readonly combats: Iterable<{
      readonly combatants: Iterable<{ readonly hidden: boolean; readonly token: SystemToken | null }>;
    }>;
    /** Dice So Nice. */
    readonly dice3d?: { waitFor3DAnimationByMessageID?(id: string): Promise<unknown> };
  };
  readonly canvas?: {
    readonly scene?: HostScene | null;
    /** Foundry 14's viewed level. */
    readonly level?: { readonly id: string } | null;
    readonly tokens?: { setTargets(ids: readonly string[], options: Data): void };
  };
  readonly CONFIG: {
    /** A list in Foundry 13, and keyed by id in 14. */
    readonly statusEffects: Readonly<Record<string, StatusDefinition>>;
    readonly Dice: {
      readonly BasicRoll: { readonly build: RollMethod; getMessageMode(): string };
      readonly D20Roll: { readonly build: RollMethod };
      readonly DamageRoll: { readonly build: RollMethod };
    };
  };
  readonly Hooks: {
    on(hook: string, listener: (...args: never[]) => void): number;
    off(hook: string, id: number): void;
  };
  readonly ChatMessage: {
    getSpeaker(of: Data): Data;
    getWhisperRecipients(name: "GM"): readonly { readonly id: string }[];
    applyRollMode(data: Data, mode: string): unknown;
    /** Foundry 14's name for the same. */
    applyMode?(data: Data, mode: string): unknown;
    create(data: Data): Promise<unknown>;
  };
  readonly ActiveEffect: {
    readonly implementation: { getEffectStart?(): Data; getInitialDuration(): { readonly duration: Data } };
  };
  readonly dnd5e: {
    readonly dice: { aggregateDamageRolls(rolls: readonly HostRoll[], options: Data): HostRoll[] };
    readonly documents: { readonly Actor5e: { fetchExisting(uuid: string): Promise<SystemActor> } };
  };
  fromUuidSync(uuid: string, options: Data): unknown;
}

export function host(): Host {
  return globalThis as unknown as Host;
}

/** dnd5e 6 moved much of a chat message's and an effect's flags into their `system`. */
export function isSystemSix(): boolean {
  return parseInt(host().game.system.version) >= 6;
}

/** Foundry 14 has regions in place of templates, renames the message modes, and ends timed effects itself. */
export function isFoundryFourteen(): boolean {
  return host().game.release.generation >= 14;
}

/** Makes a card as public or private as the user's messages are. As an option of `create`, that counts only for rolls. */
export function applyMessageMode(card: Data): void {
  const { ChatMessage, CONFIG } = host();
  const mode = CONFIG.Dice.BasicRoll.getMessageMode();
  if (ChatMessage.applyMode) ChatMessage.applyMode(card, mode);
  else ChatMessage.applyRollMode(card, mode);
}

export function localize(text: Message): string {
  return formatMessage(text, (key) => host().game.i18n.localize(key));
}

export function statusDefinition(id: string): StatusDefinition | undefined {
  return Object.values(host().CONFIG.statusEffects).find((status) => status.id === id);
}

export function actorOf(token: SystemToken): SystemActor {
  if (!token.actor) throw new TacticianError(message("Execution.noActor", { name: token.name }));
  return token.actor;
}

export type Listeners = Readonly<Record<string, (...args: never[]) => void>>;

/** Returns a function that stops listening. */
export function listen(listeners: Listeners): () => void {
  const { Hooks } = host();
  const ids = Object.entries(listeners).map(([hook, listener]) => [hook, Hooks.on(hook, listener)] as const);
  return () => ids.forEach(([hook, id]) => Hooks.off(hook, id));
}

/** Listens to these hooks for as long as `work` takes. */
export async function whileListening<Result>(listeners: Listeners, work: () => Promise<Result>): Promise<Result> {
  const stop = listen(listeners);
  try {
    return await work();
  } finally {
    stop();
  }
}

/** dnd5e takes a card's targets from the user's own, so these are borrowed and put back. */
export async function whileTargeting<Result>(
  targets: readonly SystemToken[],
  work: () => Promise<Result>,
): Promise<Result> {
  const { game, canvas } = host();
  const target = (ids: readonly string[]): void => canvas?.tokens?.setTargets(ids, { mode: "replace" });
  const saved = Array.from(game.user.targets, ({ id }) => id);
  try {
    target([...new Set(targets.map(({ id }) => id))]);
    return await work();
  } finally {
    target(saved);
  }
}
