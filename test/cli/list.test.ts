import { describe, expect, it } from "vitest";
import { TOPICS } from "../../src/cli/commands/list-topics.js";
import { runCommandLine } from "../../src/cli/run.js";
import { LANGUAGES } from "../../src/cli/texts.js";
import { DEFAULT_WEIGHTS } from "../../src/engine/scoring/weights.js";

async function list(...args: string[]) {
  const [out, err]: string[][] = [[], []];
  const terminal = { stdout: (line: string) => out!.push(line), stderr: (line: string) => err!.push(line) };
  const status = await runCommandLine(["list", ...args], terminal);
  return { status, out: out!.join("\n"), err: err!.join("\n") };
}

async function entries(topic: string): Promise<Record<string, { about: string | null; values: string[] }>> {
  return Object.fromEntries(JSON.parse((await list(topic, "--json")).out).map(({ id, ...rest }) => [id, rest]));
}

describe("list", () => {
  it("names its topics, also when it is given another", async () => {
    expect(JSON.parse((await list("--json")).out)).toEqual(Object.keys(TOPICS));
    expect(await list("constructor")).toMatchObject({
      status: 1,
      out: "",
      err: expect.stringMatching(/spells, traits/),
    });
  });

  it.each(LANGUAGES)("has a text for every topic and entry in %s", async (language) => {
    for (const topic of [[], ...Object.keys(TOPICS).map((name) => [name])]) {
      const lines = (await list(...topic, "--lang", language)).out.split("\n");
      expect(lines.length).toBeGreaterThan(5);
      expect(lines.filter((line) => /\b[A-Z]\w+\.[a-z]/.test(line))).toEqual([]);
    }
  });

  it("gives a spell's editions, and says whether it is played only in part", async () => {
    const spells = await entries("spells");
    expect(spells["hold-person"]).toEqual({ about: null, values: ["2014", "2024"] });
    expect(spells.polymorph!.about).toMatch(/not every rule/);
  });

  it("gives a kind's fields, and marks the optional ones", async () => {
    expect((await entries("outcomes")).push!.values).toEqual(["feet"]);
    expect((await entries("requirements")).bloodied!.values).toEqual(["who?", "not?"]);
  });

  it("gives a scenario's keys inside objects, lists and unions, with their words", async () => {
    const keys = await entries("scenario");
    expect(keys["tokens.side"]!.values).toEqual(["monsters", "party", "neutral"]);
    expect(keys["grid.kind"]!.values).toEqual(["square", "hex"]);
    expect(Object.keys(keys)).toEqual(expect.arrayContaining(["grid.shifted", "tokens.orders.hold", "profiles"]));
  });

  it("gives each weight's default first, and then who changes it", async () => {
    const weights = await entries("weights");
    expect(Object.entries(weights).map(([id, { values }]) => [id, Number(values[0])])).toEqual(
      Object.entries(DEFAULT_WEIGHTS),
    );
    expect(weights.cost!.values).toEqual(
      expect.arrayContaining(["mindless 0", expect.stringMatching(/^merciful ×\d/)]),
    );
  });
});
