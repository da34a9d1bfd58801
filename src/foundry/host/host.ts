import { escapeHtml } from "../../dnd5e/perform/chat.js";
import { formatMessage, type Message, message, TacticianError } from "../../engine/message.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import { formatLength } from "../scene/units.js";
import type { Combatant } from "../../engine/model/state.js";

export const MODULE_ID = "npc-tactician";
const VERIFIED_SYSTEM_MAJOR = 5;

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

function translate(key: string): string {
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

export function systemVersion(): string {
  return game.system.version;
}

export function foundryVersion(): string {
  return game.version;
}

/** Whether dnd5e is of a later major version than the module has been verified against. */
export function isSystemUnverified(): boolean {
  return parseInt(systemVersion()) > VERIFIED_SYSTEM_MAJOR;
}

export function rulesEdition(): Edition {
  return game.settings.get("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024";
}

/** Combatants are known by the UUID of their token. */
export function findToken(id: string): TokenDoc | undefined {
  return (fromUuidSync(id) as TokenDoc | null) ?? undefined;
}

/** All the tokens on the scenes where it is fought. */
export function tokensAround({ turns }: Fight): TokenDoc[] {
  return [...new Set(turns.map(({ token }) => token?.parent))].flatMap((scene) => scene?.tokens.contents ?? []);
}

export function requireToken(id: string): TokenDoc {
  const token = findToken(id);
  if (!token) throw new TacticianError(message("Table.tokenGone"));
  return token;
}
