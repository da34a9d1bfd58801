import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCommandLine } from "../../src/cli/run.js";
import { Random } from "../../src/engine/simulation/random.js";
import { describeWith, SCENARIOS, SRD_ACTORS } from "../support/needs.js";

const SIZE = 12;
const POSITIONS = 80;
const SPANS = { goblin: 1, wolf: 1, scout: 1, bugbear: 1, harpy: 1, ogre: 2, "hill-giant": 3 };

/** Scattered rock and mud, with four creatures that each have room to stand. */
function randomScenario(random: Random) {
  const cells = Array.from({ length: SIZE }, () => Array.from({ length: SIZE }, () => random.pick([..."......##~"])));
  const tokens = random.pick([0, 1]) ? [0, 1, 2, 3] : [3, 1, 0, 2];
  const placed = tokens.map((quarter, n) => {
    const [actor, span] = random.pick(Object.entries(SPANS));
    const [x, y] = [quarter % 2, quarter >> 1].map((half) => (half * SIZE) / 2 + random.between(0, SIZE / 2 - span));
    for (const row of cells.slice(y, y! + span)) row.fill(".", x, x! + span);
    return { id: `t${n}`, actor: `monsters-2014/${actor}`, side: n % 2 ? "party" : "monsters", at: [x, y], span };
  });
  return { rules: "2014", map: cells.map((row) => row.join("")), tokens: placed, turn: "t0" };
}

describeWith("shared", "plans on random rocky maps", () => {
  it("are legal by the reference checker's own geometry", async () => {
    const { judge } = await import(join(SCENARIOS, "judge.mjs"));
    const random = Random.seeded(5);
    // The checker knows nothing of squeezing, so a large creature is only ever a target here.
    const scenarios = Array.from({ length: POSITIONS }, () => randomScenario(random)).filter(
      ({ tokens }) => tokens[0]!.span === 1,
    );
    const folder = mkdtempSync(join(tmpdir(), "npc-tactician-maps-"));
    const files = scenarios.map((scenario, n) => {
      writeFileSync(join(folder, `${n}.json`), JSON.stringify(scenario));
      return join(folder, `${n}.json`);
    });
    const answers: unknown[] = [];
    const stdout = (line: string) => answers.push(JSON.parse(line));
    await runCommandLine(["plan", "--json", "--actors", SRD_ACTORS, ...files], { stdout, stderr: console.error });
    rmSync(folder, { recursive: true });

    expect(answers).toHaveLength(scenarios.length);
    expect(scenarios.flatMap((scenario, n) => judge(scenario, answers[n]).map((fault) => `${n}: ${fault}`))).toEqual(
      [],
    );
  });
});
