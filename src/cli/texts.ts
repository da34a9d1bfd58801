/** The texts of lang/, for use outside Foundry. The module itself gets them from the host. */
/// <reference types="vite/types/importMeta.d.ts" />
import { formatMessage, type Message } from "../engine/message.js";

export const LANGUAGES = ["en", "de"] as const;
export type Language = (typeof LANGUAGES)[number];

const FILES = import.meta.glob<object>("../../lang/*/*.json", { eager: true, import: "default" });
const templates = new Map<Language, Map<string, string>>();

/** The texts of a nested file by their dotted keys. */
export function flattenTexts(node: object, prefix = ""): [string, string][] {
  return Object.entries(node).flatMap(([key, value]): [string, string][] =>
    typeof value === "string" ? [[prefix + key, value]] : flattenTexts(value as object, `${prefix}${key}.`),
  );
}

function templatesIn(language: Language): Map<string, string> {
  let texts = templates.get(language);
  if (!texts) {
    const files = Object.entries(FILES).filter(([path]) => path.startsWith(`../../lang/${language}/`));
    templates.set(language, (texts = new Map(files.flatMap(([, file]) => flattenTexts(file)))));
  }
  return texts;
}

/** A reason or the cause of an error, as plain text. */
export function textOf(message: Message, language: Language = "en"): string {
  return formatMessage(message, (key) => templatesIn(language).get(key) ?? key);
}
