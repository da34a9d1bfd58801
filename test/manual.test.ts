import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../src/cli/run.js";
import { parseScenario } from "../src/scenario/parse.js";
import { ROOT } from "./support/needs.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const DOCS = readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const MANUAL = ["README.md", ...DOCS].map(read).join("\n");

const MOST_WORDS = 15_000;

const proseOf = (page: string) => read(page).replace(/```.*?```/gs, "");

/** As GitHub makes them from the headings. */
function anchorsOf(page: string) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading!);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function relativeLinksOf(page: string) {
  return [...proseOf(page).matchAll(/\]\((?!\w+:)([^#)]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

describe("the manual", () => {
  const links = ["README.md", "CHANGELOG.md", ...DOCS].flatMap(relativeLinksOf);

  it("stays short, with the README and as `wc -w` counts", () => {
    expect(MANUAL.match(/\S+/g)!.length).toBeLessThanOrEqual(MOST_WORDS);
  });

  it("links only to files and headings that exist", () => {
    const broken = links.filter(
      ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  it("has each page in the README, and each image on a page", () => {
    const inReadme = relativeLinksOf("README.md").map(({ file }) => file);
    const images = readdirSync(join(ROOT, "docs/images")).map((name) => `docs/images/${name}`);
    expect(DOCS.filter((page) => !inReadme.includes(page))).toEqual([]);
    expect(images.filter((image) => !links.some(({ file }) => file === image))).toEqual([]);
  });

  it("names each command, option and setting", () => {
    const settings = Object.keys(JSON.parse(read("lang/en/table.json")).NPCTACTICIAN.Settings);
    const names = [
      ...COMMANDS.flatMap(({ name, options }) => [`\`${name}`, ...Object.keys(options).map((flag) => `--${flag}`)]),
      ...settings.map((name) => `\`${name}\``),
    ];
    expect(names.filter((name) => !MANUAL.includes(name))).toEqual([]);
  });

  it("shows a scenario that opens", () => {
    const [, example] = /```json\n(.*?)```/s.exec(read("docs/scenarios.md"))!;
    expect(parseScenario(example!).tokens.map(({ id }) => id)).toEqual(["goblin", "guard"]);
  });
});
