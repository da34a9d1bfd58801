import german from "../../lang/de/sandbox.json";
import english from "../../lang/en/sandbox.json";
import { formatMessage, message, TacticianError, type Message } from "../../src/engine/message.js";
import { Localization } from "../host/localization.js";

export const LANGUAGES = { en: "English", de: "Deutsch" };

let localization = new Localization();

/** From now on the page's texts come from this client, which also holds the module's. */
export function useTexts(i18n: Localization, language: string): void {
  localization = i18n;
  i18n.lang = document.documentElement.lang = language;
  i18n.add(english);
  if (language === "de") i18n.add(german);
}

export function say(detail: Message): string {
  return formatMessage(detail, (key) => localization.localize(key));
}

export function text(key: string, values?: Message["values"]): string {
  return say(message(`Sandbox.${key}`, values));
}

export function describeError(error: unknown): string {
  return error instanceof TacticianError ? say(error.detail) : (error as Error).message;
}
