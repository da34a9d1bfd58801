import { escapeHtml } from "../../dnd5e/perform/chat.js";
import { formatMessage, type Message, message, TacticianError } from "../../engine/message.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import { formatLength } from "../scene/units.js";

export const MODULE_ID = "npc-tactician";

export type TokenDoc = TokenDocument.Implementation;
export type Fight = Combat.Implementation;
export type Entrant = Combatant.Implementation;

declare global {
  // Nothing here runs before `init`, and what needs more waits for a later hook.
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "dnd5e.rulesVersion": string;
  }
}

export function translate(key: string): string {
  return game.i18n.localize(key);
}

/** Plain text in the user's language. */
export function localize(text: Message): string {
  return formatMessage(text, translate, formatLength);
}

/** The same, safe to put into a page. */
export function localizeAsHtml(text: Message): string {
  return escapeHtml(localize(text));
}

export function rulesEdition(): Edition {
  return game.settings.get("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024";
}

/** Combatants are known by the UUID of their token. */
export function findToken(id: string): TokenDoc | undefined {
  return (fromUuidSync(id) as TokenDoc | null) ?? undefined;
}

export function requireToken(id: string): TokenDoc {
  const token = findToken(id);
  if (!token) throw new TacticianError(message("Table.tokenGone"));
  return token;
}

/** Creates one document inside another. */
export async function embed<Made>(parent: object, type: string, data: object): Promise<Made> {
  const holder = parent as { createEmbeddedDocuments(type: string, data: object[]): Promise<Made[]> };
  const [made] = await holder.createEmbeddedDocuments(type, [data]);
  if (!made) throw new TacticianError(message("Table.vetoed"));
  return made;
}

interface UntypedHooks {
  on(name: string, listener: (...args: never[]) => unknown): number;
  call(name: string, ...args: unknown[]): boolean;
  callAll(name: string, ...args: unknown[]): boolean;
}

/** For hooks that the core types do not list: dnd5e's, ours, and those named at run time. */
export function untypedHooks(): UntypedHooks {
  return Hooks;
}
