import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { BESTIARY, bestiaryActor } from "../../sandbox/bestiary/index.js";
import { minifyPatterns } from "../../scripts/minify-patterns.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { describeWith, SHARED } from "../support/needs.js";

/** Every so many actors of a folder are read, which keeps the suite quick. */
const STEP = 20;

const outDir = mkdtempSync(join(tmpdir(), "reader-"));
const file = join(outDir, "reader.cjs");
let built;

beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    plugins: [minifyPatterns],
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, "../../src/dnd5e/read/actor.ts"),
      outDir,
      rollupOptions: { output: { format: "cjs", entryFileNames: "reader.cjs" } },
    },
  });
  built = createRequire(import.meta.url)(file);
});
afterAll(() => rmSync(outDir, { recursive: true }));

function expectSameReading(recording, rules) {
  const live = reviveActor(recording);
  const [minified, written] = [built.readActor, readActor].map((read) => JSON.stringify(read(live, { rules })));
  expect(minified, recording.name).toBe(written);
}

it("a reader with minified patterns reads the sandbox's creatures as the source does", () => {
  expect(readFileSync(file, "utf8")).not.toContain("<creatures>");
  for (const key of Object.keys(BESTIARY)) expectSameReading(bestiaryActor(key, "2014"), "2014");
});

describeWith("shared", "a reader with minified patterns", () => {
  it.each([
    ["srd/live/monsters-2014", "2014"],
    ["srd/live/monsters-2024", "2024"],
    ["third-party/compendium", "2014"],
  ])("reads %s as the source does", (folder, rules) => {
    const names = readdirSync(join(SHARED, folder)).filter((_, index) => index % STEP === 3);
    expect(names.length).toBeGreaterThan(10);
    for (const name of names) expectSameReading(JSON.parse(readFileSync(join(SHARED, folder, name), "utf8")), rules);
  });
});
