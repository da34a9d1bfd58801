/** The build rewrites patterns, functions and names, and must change no result. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { dragonFight, goblinFight, nightBattle } from "../../bench/positions.js";
import { BESTIARY, bestiaryActor } from "../../sandbox/bestiary/index.js";
import { minifyPatterns } from "../../scripts/minify-patterns.js";
import { shrink } from "../../scripts/shrink.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { describeWith, SHARED } from "../support/needs.js";
import * as source from "./minified-entry.js";

/** Every so many actors of a folder are read, which keeps the suite quick. */
const STEP = 20;

const outDir = mkdtempSync(join(tmpdir(), "minified-"));
const file = join(outDir, "pure.mjs");
let built;

beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    plugins: [minifyPatterns, shrink],
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, "minified-entry.ts"),
      outDir,
      rollupOptions: { output: { entryFileNames: "pure.mjs" } },
    },
  });
  built = await import(pathToFileURL(file).href);
});
afterAll(() => rmSync(outDir, { recursive: true }));

function expectSameReading(recording, rules) {
  const live = reviveActor(recording);
  const [minified, written] = [built, source].map(({ readActor }) => JSON.stringify(readActor(live, { rules })));
  expect(minified, recording.name).toBe(written);
}

it("the minified reader reads the sandbox's creatures as the source does", () => {
  expect(readFileSync(file, "utf8")).not.toContain("<creatures>");
  for (const key of Object.keys(BESTIARY)) expectSameReading(bestiaryActor(key, "2014"), "2014");
});

it("the minified engine plans and plays as the source does", () => {
  expect(readFileSync(file, "utf8")).not.toContain("opponentsOf");
  const [minified, written] = [built, source].map(({ exploreTurn, Forecaster }) => {
    const plans = [goblinFight(1), dragonFight(1), nightBattle(1)].flatMap((state) =>
      state.combatants.slice(0, 3).map(({ id }) => exploreTurn(state, id)),
    );
    const forecaster = new Forecaster(dragonFight(1), { seed: 1 });
    forecaster.playFight();
    return JSON.stringify([plans, forecaster.result()]);
  });
  expect(minified).toBe(written);
});

describeWith("shared", "the minified reader", () => {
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
