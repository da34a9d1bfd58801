import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { ROOT } from "../support/needs.js";

/** The little of the host that wording needs: a language, and the scene's unit. A missing text fails the test. */
export function speak(lang = "en", grid = { distance: 5, units: "ft" }) {
  const folder = join(ROOT, "lang", lang);
  const groups = readdirSync(folder).map((file) => JSON.parse(readFileSync(join(folder, file), "utf8")).NPCTACTICIAN);
  const texts = { NPCTACTICIAN: Object.assign({}, ...groups) };
  const textOf = (key) => key.split(".").reduce((group, name) => group?.[name], texts);
  const has = (key) => typeof textOf(key) === "string";
  function localize(key) {
    if (!has(key)) throw new Error(`No text for ${key}`);
    return textOf(key);
  }
  vi.stubGlobal("game", { i18n: { lang, localize, has } });
  vi.stubGlobal("canvas", { grid });
}
