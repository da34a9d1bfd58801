import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { compareWithRecording } from "../../src/cli/commands/coverage-values.js";
import { runCommandLine } from "../../src/cli/run.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { describeWith, DND5E_DIR, ROOT, SRD_ACTORS } from "../support/needs.js";

const scratch = mkdtempSync(join(tmpdir(), "npc-tactician-record-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function fileOf(name, content) {
  writeFileSync(join(scratch, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return join(scratch, name);
}

function record(out, files, dnd5e = DND5E_DIR) {
  const args = [join(ROOT, "sandbox/record/main.js"), "--json", "--out", join(scratch, out), ...files];
  const { status, stdout } = spawnSync(process.execPath, args, {
    env: { ...process.env, DND5E_DIR: dnd5e },
    encoding: "utf8",
  });
  return {
    status,
    lines: stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

/** As Export Data saves it. Strength 16 and a challenge rating of 1 give +5 to hit, for 1d8 + 3. */
const brute = (hp) => ({
  name: "Big Brute",
  type: "npc",
  system: {
    abilities: { str: { value: 16 }, dex: { value: 14 } },
    attributes: { hp: { value: hp, max: hp } },
    details: { cr: 1 },
  },
  items: [
    {
      _id: "club000000000000",
      name: "Club",
      type: "weapon",
      system: {
        equipped: true,
        type: { value: "natural" },
        damage: { base: { number: 1, denomination: 8, types: ["bludgeoning"] } },
        activities: { attack0000000000: { _id: "attack0000000000", type: "attack", activation: { type: "action" } } },
      },
    },
  ],
});

async function profileOf(file) {
  const lines = [];
  await runCommandLine(["profile", "--json", file], { stdout: (line) => lines.push(line), stderr() {} });
  return JSON.parse(lines[0]);
}

describe("an actor that is not prepared", () => {
  it.each(["brute.json", "brute.yml"])("is refused in %s with the command that prepares it", async (name) => {
    expect((await profileOf(fileOf(name, brute(30)))).error).toContain("npm run -s record -- --out DIR FILE");
  });

  it("cannot be recorded without dnd5e", () => {
    const files = [fileOf("brute.json", brute(30))];
    expect(record("none", files, "")).toEqual({
      status: 1,
      lines: [{ error: expect.stringMatching(/Set .* DND5E_DIR/) }],
    });
    expect(record("none", files, scratch).lines).toEqual([{ error: expect.stringContaining("has no system.json") }]);
  });
});

describeWith("dnd5e", "record, on the real dnd5e", () => {
  it("prepares an export, with or without a byte-order mark and CRLF, and overwrites no namesake", async () => {
    const windows = `\uFEFF${JSON.stringify(brute(30), null, 2).replaceAll("\n", "\r\n")}`;
    const first = record("brutes", [fileOf("a.json", brute(30)), fileOf("b.json", windows), fileOf("c.yaml", windows)]);
    const second = record("brutes", [fileOf("d.json", brute(45)), join(scratch, "a.json")]);
    const saved = [...first.lines, ...second.lines].map(({ out }) => out);
    expect([first.status, ...saved.map((file) => basename(file, ".json"))]).toEqual([
      0,
      "big-brute",
      "big-brute-2",
      "big-brute-3",
      "big-brute-4",
      "big-brute",
    ]);
    expect(new Set(saved.slice(0, 3).map((file) => readFileSync(file, "utf8"))).size).toBe(1);
    const actions = [{ name: "Club", toHit: 5, averageDamage: 7.5 }];
    expect([await profileOf(saved[0]), await profileOf(saved[3])]).toMatchObject([
      { ac: 12, hp: 30, actions },
      { hp: 45 },
    ]);
  });

  it("names each bad file with its cause, and goes on", () => {
    const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
    const bad = [
      ["cut.json", '{"name": ', /not valid JSON/],
      ["cut.yml", "name: [", /not valid YAML/],
      ["vast.yml", [`a0: &a0 ${"x".repeat(999)}`, ...laughs].join("\n"), /32 MB|not valid YAML/],
      ["list.json", [brute(1)], /not an actor/],
      ["item.json", brute(1).items[0], /type is "weapon"/],
      ["items.json", { ...brute(1), items: [{ type: "feat" }] }, /"items.0.name" is missing/],
      ["six.json", { ...brute(1), _stats: { systemVersion: "6.0.0" } }, /dnd5e 6.0.0 saved/],
      ["other.json", { ...brute(1), _stats: { systemId: "pf2e" } }, /"pf2e"/],
      ["done.json", { ...brute(1), items: { $collection: [] } }, /prepared already/],
    ];
    const files = bad.map(([name, content]) => fileOf(name, content));
    const { status, lines } = record("mixed", [...files, fileOf("good.json", { ...brute(1), name: "../Ünhold" })]);
    bad.forEach(([name, , cause], index) => expect(lines[index].error.split(`${name}: `)[1]).toMatch(cause));
    expect([status, readdirSync(join(scratch, "mixed"))]).toEqual([1, ["ünhold.json"]]);
  });
});

describeWith(["dnd5e", "shared"], "record, on dnd5e's own compendia", () => {
  it("gives actors that read as the SRD recordings do", () => {
    const cases = [
      ["monsters/humanoid/mage", "monsters-2014/mage", "2014"],
      ["monsters/undead/wight", "monsters-2014/wight", "2014"],
      ["actors24/humanoid/mage", "monsters-2024/mage", "2024"],
      ["actors24/dragon/adult-black-dragon", "monsters-2024/adult-black-dragon", "2024"],
    ];
    const { lines } = record(
      "srd",
      cases.map(([source]) => join(DND5E_DIR, "packs/_source", `${source}.yml`)),
    );
    cases.forEach(([, path, rules], index) => {
      const [made, known] = [lines[index].out, join(SRD_ACTORS, `${path}.json`)].map(readJson).map((recording) => {
        const reading = readActor(reviveActor(recording), { rules });
        return [reading, compareWithRecording(recording, reading.profile)];
      });
      expect(made, path).toEqual(known);
    });
  });
});
