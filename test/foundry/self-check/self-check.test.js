import { describe, expect, it, vi } from "vitest";
import { FULL_AUTOMATION, MidiMock } from "../../../sandbox/host/midi/index.js";
import { selfCheckDummy } from "../../../sandbox/host/self-check/index.js";
import { InlineWorker, installWorker } from "../../support/inline-worker.js";
import { loadModule } from "../../support/load-module.js";
import { setUpTable } from "../../support/table.js";

/** A table on which the whole module is loaded, set to Autopilot so that it would play the scratch fight if it could. */
async function open({ plugins = [], ...spec } = {}) {
  await installWorker();
  const checks = {};
  const table = await setUpTable({
    tokens: [{ id: "goblin", actor: "goblin", at: [1, 1] }],
    settings: { "npc-tactician.mode": "autopilot" },
    plugins: [selfCheckDummy, ...plugins],
    load({ userId }) {
      const { selfChecker } = loadModule();
      checks[userId] = () => selfChecker.run();
    },
    ...spec,
  });
  const documents = () =>
    ["Scene", "Actor", "Combat", "ChatMessage"].map((type) => table.gm.collection(type).map(({ id }) => id));
  return {
    table,
    documents,
    run: (userId = "gm") => table.clients[userId].run(checks[userId]),
    checked: () => table.gm.settings.get("npc-tactician", "checkedSystem"),
  };
}

const named = ({ lines }, verdict) =>
  lines.filter((line) => line.verdict === verdict).map(({ name }) => name.key.split(".").at(-1));

describe("the self-check", () => {
  it.each([
    [13, "5.3.3", "after"],
    [14, "5.3.3", "before"],
    [14, "6.0.0", "late"],
  ])("passes on Foundry %i with dnd5e %s, and leaves nothing behind", async (generation, systemVersion, recovery) => {
    const { table, documents, run, checked } = await open({
      habits: { generation, systemVersion, recovery },
      users: ["gm", "player"],
    });
    const before = documents();
    const shown = [];
    table.clients.player.hooks.on("createChatMessage", ({ whisper }) => void shown.push(whisper));
    const report = await run();
    expect(report.text.split("\n").filter((line) => line.startsWith("[failed]"))).toEqual([]);
    expect([report.passed, checked(), named(report, "skipped")]).toEqual([true, systemVersion, ["midi"]]);
    expect(report.text).toContain(`dnd5e ${systemVersion}`);
    expect(report.text).not.toContain("NPCTACTICIAN");
    expect([documents(), table.gm.canvas.scene.id, table.gm.hooks.errors]).toEqual([before, "scene", []]);
    expect(new Set(shown.map(String))).toEqual(new Set(["gm"]));
  });

  it("tries an attack through Midi-QOL, and starts no workflow besides", async () => {
    const midi = new MidiMock(FULL_AUTOMATION);
    const report = await (await open({ plugins: [midi] })).run();
    expect([named(report, "failed"), midi.calls.length, midi.strayUses]).toEqual([[], 1, 0]);
    expect(report.text).toContain("delegated = true");
  });

  it.each([
    [{ refuses: "file" }, '[passed] Planning a turn: Seen: thread = "blob-worker".', true],
    [{ refuses: "all" }, '[noted] Planning a turn: Seen: thread = "main".', true],
    [{ crashes: Infinity }, "[failed] Planning a turn", false],
  ])("probes the planner when workers are %o", async (workers, line, passed) => {
    const { run } = await open();
    Object.assign(InlineWorker, workers);
    const report = await run();
    expect(report.text).toContain(line);
    expect(report.passed).toBe(passed);
  });

  it("names each probe that fails, runs the rest, cleans up and takes back an earlier pass", async () => {
    const settings = { "npc-tactician.checkedSystem": "5.3.3" };
    const { table, documents, run, checked } = await open({
      settings,
      users: ["gm", "player"],
      habits: { queries: "rejected" },
    });
    const before = documents();
    table.habits.shortenPathsTo = 1;
    table.gm.hooks.on("dnd5e.preRollAttack", () => false);
    table.gm.hooks.on("preCreateRegion", () => false);
    const report = await run();
    expect(named(report, "failed")).toEqual(["terrain", "walking", "attack", "askingPlayer"]);
    expect(report.text).toContain("[failed] Walking round a corner: “arrived” is false, and should be true.");
    expect([report.passed, checked(), documents()]).toEqual([false, "", before]);
  });

  it("removes what it has made when the scratch scene cannot be finished", async () => {
    const { table, documents, run } = await open();
    const before = documents();
    table.gm.hooks.on("preCreateCombat", () => false);
    const report = await run();
    expect([named(report, "failed"), named(report, "passed")]).toEqual([["setUp"], ["cleanUp"]]);
    expect([documents(), table.gm.canvas.scene.id]).toEqual([before, "scene"]);
  });

  it("clears away what a check that a reload cut short has left", async () => {
    const { table, documents, run } = await open();
    const before = documents();
    void run();
    await vi.waitFor(() => expect(table.gm.collection("Combat").size).toBe(2));
    await table.reload("gm");
    table.gm.hooks.on("preCreateActor", () => false);
    await run();
    expect(documents()).toEqual(before);
  });

  it("says why it does not start", async () => {
    const { table, run } = await open({ users: ["gm", "player"] });
    const refusal = (key) => ({ detail: { key: `NPCTACTICIAN.SelfCheck.${key}` } });
    await expect(run("player")).rejects.toMatchObject(refusal("activeGmOnly"));
    table.gm.connection.pause(true);
    await expect(run()).rejects.toMatchObject(refusal("paused"));
    table.gm.connection.pause(false);
    await table.settle();
    table.gm.hooks.on("preCreateActor", () => false);
    const first = run();
    await expect(run()).rejects.toMatchObject(refusal("alreadyRunning"));
    await first;
  });
});
