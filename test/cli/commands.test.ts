import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { bestiaryActor } from "../../sandbox/bestiary/index.js";
import { runCommandLine } from "../../src/cli/run.js";
import { printScenario, scenarioFromState } from "../../src/scenario/export.js";
import { duel, EXAMPLE, EXAMPLE_FILE } from "../scenario/samples.js";
import { fight, hero, monster, power } from "../support/creatures.js";
import { describeWith, ROOT, SCENARIOS, SHARED, SRD_ACTORS } from "../support/needs.js";
import { Save, Then } from "../../src/engine/model/build.js";

const folder = mkdtempSync(join(tmpdir(), "npc-tactician-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
for (const key of ["goblin", "wizard", "dragon"]) saved(`${key}.json`, JSON.stringify(bestiaryActor(key)));

const jolt = power("jolt", [
  { test: Save.against("con", 11), outcomes: [Then.damage([{ formula: "10", type: "lightning" }])] },
]);
const EXAMPLE_WITH_SAVE = printScenario(
  scenarioFromState(fight([monster("a", [1, 1], { actions: [jolt] }), hero("b", [4, 1])]), "a"),
);

async function cli(...args: string[]) {
  const [out, err]: string[][] = [[], []];
  const status = await runCommandLine(args, { stdout: (line) => out!.push(line), stderr: (line) => err!.push(line) });
  return { status, out: out!.join("\n"), err: err!.join("\n"), json: () => out!.map((line) => JSON.parse(line)) };
}

describe("plan", () => {
  it("gives a program the steps, with the odds of each attack", async () => {
    const [answer] = (await cli("plan", "--json", EXAMPLE_FILE)).json();
    // +4 against AC 14 with Pack Tactics: 1 - 0.45², for 7 damage and 5 more on 9.75% of the rolls.
    expect(answer.steps.find(({ type }) => type === "action")).toMatchObject({
      id: "bite",
      cost: "action",
      targets: ["scout"],
      hitChance: expect.closeTo(0.7975),
      expectedDamage: expect.closeTo(0.7975 * 7 + 0.0975 * 5),
    });
    expect(answer.steps[0].path[0]).toEqual([2, expect.any(Number)]);
    expect(Object.keys(answer.stats)).toEqual(["ms", "candidatesEvaluated", "candidatesPruned"]);
  });

  it("gives the odds of a save", async () => {
    const file = saved("save.json", EXAMPLE_WITH_SAVE);
    // DC 11 against +0 fails half the time, for 10 damage.
    const [{ steps }] = (await cli("plan", "--json", file)).json();
    expect(steps.find(({ id }) => id === "jolt")).toMatchObject({ failChance: 0.5, expectedDamage: 5 });
  });

  it("keeps to what is left of the turn, and to the heights of the file", async () => {
    const file = saved(
      "spent.json",
      duel(
        { size: [20, 6], budget: { actions: 0, bonus: false, feetMoved: 20 } },
        { at: [1, 1, -2], unavailable: ["shortbow"] },
        { at: [12, 1, -2] },
      ),
    );
    const [{ steps }] = (await cli("plan", "--json", file)).json();
    expect(steps).toMatchObject([{ type: "move", path: [2, 3].map((x) => [x, expect.any(Number), -2]) }]);
  });

  it("shows a person the board, the steps and the terms", async () => {
    const { out, status } = await cli("plan", EXAMPLE_FILE);
    expect(status).toBe(0);
    expect(out).toContain("  1 . . # # .|. . . . . . D");
    expect(out).toMatch(
      /1\. Move \d+ ft.*\n +2\. Bite \(action\)\n +scout: 80% to hit, 50% to fail the save, 6\.1 damage/,
    );
    expect(out).toMatch(/Damage +\+\d[^]*Total +\+\d/);
    expect(out).not.toContain("NPCTACTICIAN");
  });

  it("speaks German", async () => {
    expect((await cli("plan", "--lang", "de", EXAMPLE_FILE)).out).toContain("80 % Trefferchance");
  });

  it("looks at more candidates when exhaustive, and finds no worse a plan", async () => {
    const [dragon, wizard] = JSON.parse(duel({}, { actor: "dragon" })).tokens;
    const tokens = [dragon, wizard, { ...wizard, id: "apprentice", at: [7, 5] }];
    const file = saved("multiattack.json", duel({ tokens }));
    const [pruned] = (await cli("plan", "--json", file)).json();
    const [full] = (await cli("plan", "--exhaustive", "--json", file)).json();
    expect(full.stats.candidatesEvaluated).toBeGreaterThan(pruned.stats.candidatesEvaluated);
    expect(full.totalValue).toBeGreaterThanOrEqual(pruned.totalValue);
  });

  it("answers each file in order, and goes on after a bad one", async () => {
    const files = [
      join(folder, "absent.json"),
      saved("utf16.json", Buffer.from(`\uFEFF${EXAMPLE}`, "utf16le")),
      folder,
      saved("stranger.json", duel({}, { actor: "orc" })),
      saved("outside.json", duel({}, { actor: "../goblin" })),
      saved("not-an-actor.json", duel({}, { actor: "stranger" })),
      saved("beside.json", duel()),
    ];
    const { status, json } = await cli("plan", "--json", ...files);
    expect(status).toBe(1);
    expect(json().map(({ error }) => error)).toEqual([
      ...[
        "does not exist",
        "not UTF-8",
        "a folder",
        '"orc" is unknown',
        "outside the actors",
        '"stranger" cannot be read',
      ].map((cause) => expect.stringContaining(cause)),
      undefined,
    ]);
  });
});

describe("react", () => {
  const attacked = (total: number) =>
    saved(
      `${total}.json`,
      duel({ turn: "wizard", trigger: { event: "attacked", by: "goblin", action: "shortbow", total } }, {}, { hp: 4 }),
    );

  it("names the reaction, or null", async () => {
    const { json } = await cli("react", "--json", attacked(15), attacked(2));
    expect(json().map(({ use }) => use)).toEqual(["shield", null]);
  });

  it("needs a trigger", async () => {
    expect(await cli("react", EXAMPLE_FILE)).toMatchObject({ status: 1, err: expect.stringContaining("no trigger") });
  });
});

describe("profile", () => {
  it("lists each action once, with its numbers", async () => {
    const [goblin] = (await cli("profile", "--json", join(folder, "goblin.json"))).json();
    expect(goblin).toMatchObject({ name: "Goblin", ac: 15, hp: 7, multiattack: [], unread: [] });
    expect(goblin.actions.filter(({ id }) => id === "scimitar")).toEqual([
      { id: "scimitar", name: "Scimitar", cost: "action", toHit: 4, averageDamage: 5.5, saveDc: null },
    ]);
  });

  it("shows a person the Multiattack", async () => {
    expect((await cli("profile", join(folder, "dragon.json"))).out).toMatch(/Multiattack:\n.*1 × bite, 2 × claw/);
  });
});

describe("the arguments", () => {
  it.each([
    [[], "Usage:"],
    [["plot"], 'There is no command "plot".'],
    [["plan"], "Name at least one file."],
    [["plan", "--fast", "x"], "plan has no option --fast."],
    [["react", "--exhaustive", "x"], "react has no option --exhaustive."],
    [["plan", "x", "--actors"], "--actors needs a value."],
    [["plan", "x", "--exhaustive=no"], "--exhaustive takes no value."],
    [["plan", "x", "--lang", "fr"], 'There is no language "fr".'],
  ])("%j are refused", async (args, cause) => {
    expect(await cli(...args)).toMatchObject({ status: 1, out: "", err: expect.stringContaining(cause) });
  });
});

describe("npm run cli", () => {
  it("prints nothing but its answer, with no control character from a name", () => {
    const file = saved("escape.json", EXAMPLE.replace('"Wolf"', '"Wolf\\u001b[2J"'));
    const { stdout, status } = spawnSync("npm", ["run", "-s", "cli", "--", "plan", file], {
      cwd: ROOT,
      encoding: "utf8",
    });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^ +0 1 2 3/);
    expect(stdout).toContain("Wolf\uFFFD[2J");
  });
});

describeWith("shared", "the reference scenarios", () => {
  const folders = readdirSync(SCENARIOS, { withFileTypes: true }).filter((entry) => entry.isDirectory());

  it.each([
    ...folders.map(({ name }) => `scenarios/${name}`),
    "cases/rules",
    "cases/abilities",
    "cases/ground",
    "cases/character",
  ])("all hold in %s", (folder) => {
    const args = [join(SCENARIOS, "check.mjs"), join(SHARED, folder)];
    const { stdout } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
    expect(stdout).toMatch(/^(\d+) of \1 scenarios hold\n$/);
  });

  it("reads each actor by its own edition", async () => {
    const first = (kind: string) => join(SRD_ACTORS, kind, readdirSync(join(SRD_ACTORS, kind))[0]!);
    const kinds = ["monsters-2014", "monsters-2024", "heroes-2014", "heroes-2024"];
    const { json } = await cli("profile", "--json", ...kinds.map(first));
    expect(json().map(({ rules }) => rules)).toEqual(kinds.map((kind) => kind.slice(-4)));
  });
});
