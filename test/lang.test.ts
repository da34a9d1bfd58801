import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { flattenTexts, LANGUAGES } from "../src/cli/texts.js";
import { ROOT } from "./support/needs.js";

const read = (...path: string[]) => readFileSync(join(ROOT, ...path), "utf8");
const FILES = readdirSync(join(ROOT, "lang/en"));
const groupsIn = (language: string, file: string) => JSON.parse(read("lang", language, file)).NPCTACTICIAN ?? {};
const textsIn = (language: string, file: string) => flattenTexts(groupsIn(language, file));

/** The keys that are written out as the first argument of `message`, alone or as the branches of a condition. */
function literalKeysIn(folder: string) {
  const sources = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".ts"),
  );
  return sources.flatMap((path) =>
    [...read(folder, path).matchAll(/\bmessage\(([^,()]*)/g)].flatMap(([, argument]) =>
      [...argument!.matchAll(/(?:^|[?:])\s*"([A-Z]\w*\.[\w.-]+)"/g)].map(([, key]) => ({
        file: join(folder, path),
        key,
      })),
    ),
  );
}

describe("the language files", () => {
  it.each(LANGUAGES)("are the same files in %s", (language) => {
    expect(readdirSync(join(ROOT, "lang", language))).toEqual(FILES);
  });

  it.each(FILES)("have the same keys and placeholders in English and German: %s", (file) => {
    const outline = (language: string) =>
      Object.fromEntries(textsIn(language, file).map(([key, text]) => [key, new Set(text.match(/\{\w+\}/g))]));
    expect(outline("de")).toEqual(outline("en"));
  });

  it("keep each group in one file", () => {
    const groups = FILES.flatMap((file) => Object.keys(groupsIn("en", file)));
    expect(groups.filter((group, index) => groups.indexOf(group) !== index)).toEqual([]);
  });

  it("hold every key that the code names", () => {
    const known = new Set(FILES.flatMap((file) => textsIn("en", file).map(([key]) => key)));
    const named = ["src", "sandbox"].flatMap(literalKeysIn);
    expect(named.length).toBeGreaterThan(100);
    expect(named.filter(({ key }) => !known.has(key!))).toEqual([]);
  });
});
