import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { runCommandLine } from "../../src/cli/run.js";
import { parseReplay } from "../../src/engine/simulation/replay.js";
import { EXAMPLE_FILE } from "../scenario/samples.js";
import { describeWith, ROOT, SRD_ACTORS } from "../support/needs.js";

const folder = mkdtempSync(join(tmpdir(), "npc-tactician-arena-"));
afterAll(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, "monsters-2014"));
for (const key of ["goblin", "wolf", "bugbear"]) {
  writeFileSync(join(folder, "monsters-2014", `${key}.json`), JSON.stringify(bestiaryActor(key)));
}

async function cli(...args) {
  const [out, err] = [[], []];
  const status = await runCommandLine(args, { stdout: (line) => out.push(line), stderr: (line) => err.push(line) });
  return { status, out: out.join("\n"), err: err.join("\n") };
}
const SMALL = ["--actors", folder, "--family", "skirmish", "--pairs", "2"];
const arena = (...args) => cli("arena", ...SMALL, "--jobs", "1", ...args);

describe("arena", () => {
  it("gives the same figures on two threads as on one", async () => {
    const args = ["run", "-s", "cli", "--", "arena", "focus", "mook", "--json", ...SMALL, "--jobs", "2"];
    const threaded = spawnSync("npm", args, { cwd: ROOT, encoding: "utf8", shell: process.platform === "win32" });
    const { out } = await arena("focus", "mook", "--json");
    expect(threaded.stdout.trim()).toBe(out);
    expect(JSON.parse(out)).toMatchObject({ pairs: 2, illegal: 0, families: { skirmish: expect.any(Number) } });
  });

  it("prints a fight with a board for each round, and saves the same fight", async () => {
    const { out } = await arena("focus", "mook", "--fight", "1");
    const file = join(folder, "fight.json");
    await arena("focus", "mook", "--fight", "1", "--save", file);
    const { frames } = parseReplay(readFileSync(file, "utf8"));
    expect(out.match(/^Round \d+$/gm)).toHaveLength(frames.at(-1).round);
    expect(out).toMatch(/mook plays m, focus plays p/);
    expect(out).not.toMatch(/NPCTACTICIAN|[{}]/);
  });

  it("plays one row for each setting of a study", async () => {
    const { out } = await arena("tactician", "mook", "--study", "lethality", "--lang", "de");
    expect(out.match(/^tactician:\w+/gm)).toEqual(["tactician:merciful", "tactician:fair", "tactician:ruthless"]);
  });

  it.each([
    [["focus"], /two policies/],
    [["focus", "chess"], /no policy “chess”/],
    [["focus", "mook", "--pairs", "0"], /--pairs/],
    [["focus", "mook", "--family", "naval"], /skirmish, dungeon/],
    [["focus", "mook", "--family", "boss"], /no creatures that suit/],
    [["focus", "mook", "--study", "ablation"], /fixed script/],
    [["focus", "mook", "--actors", join(folder, "none")], /no prepared actors/],
    [["focus", "mook", "--save", folder], /could not be saved/],
  ])("names what is wrong with %j", async (args, cause) => {
    expect(await arena(...args)).toMatchObject({ status: 1, out: "", err: expect.stringMatching(cause) });
  });
});

describeWith("shared", "arena over the SRD creatures", () => {
  it("plays every family without a refused step", async () => {
    const { out } = await cli(
      "arena",
      "tactician",
      "focus",
      "--json",
      "--actors",
      SRD_ACTORS,
      "--pairs",
      "4",
      "--jobs",
      "1",
    );
    const { illegal, families } = JSON.parse(out);
    expect([illegal, Object.keys(families)]).toEqual([0, ["skirmish", "dungeon", "casters", "boss"]]);
  });
});

describe("forecast", () => {
  it("gives a person and a program the same chance", async () => {
    const args = ["forecast", "--fights", "4", "--seed", "2", EXAMPLE_FILE];
    const { partyWins, fights } = JSON.parse((await cli(...args, "--json")).out);
    expect((await cli(...args)).out).toContain(`The party wins ${partyWins * 100}% of ${fights} fights`);
  });
});
