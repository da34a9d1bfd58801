import { describe, expect, it } from "vitest";
import { readFight } from "../../../src/foundry/fight/read-fight.js";
import { WorkerLine } from "../../../src/foundry/worker/line.js";
import { registerSettings } from "../../../src/foundry/settings.js";
import { InlineWorker, installWorker } from "../../support/inline-worker.js";
import { setUpTable } from "../../support/table.js";

async function open(workers) {
  await installWorker();
  Object.assign(InlineWorker, workers);
  const table = await setUpTable({
    tokens: [
      { id: "ogre", actor: "ogre", at: [1, 1] },
      { id: "hero", actor: "fighter", at: [2, 1] },
    ],
  });
  registerSettings(() => undefined);
  const { state } = await readFight(table.combat());
  const line = new WorkerLine();
  const plan = async () => {
    const { bestPath } = await line.ask("turn", "plan", state, { id: table.token("ogre").uuid, options: {} });
    return bestPath.steps.flatMap((step) => (step.type === "action" ? step.id : []));
  };
  return { line, plan, running: () => InlineWorker.started.filter(({ terminated }) => !terminated).length };
}

describe("starting the planner", () => {
  it.each([
    ["none", "throws", "worker", 1],
    ["file", "throws", "blob-worker", 1],
    ["file", "event", "blob-worker", 1],
    ["all", "throws", "main", 0],
    ["all", "event", "main", 0],
  ])("plans when the browser refuses %s (%s), on the thread %s", async (refuses, refusal, thread, workers) => {
    const { line, plan, running } = await open({ refuses, refusal });
    expect([await plan(), line.thread, running()]).toEqual([["greatclub"], thread, workers]);
    const started = InlineWorker.started.length;
    expect([await plan(), InlineWorker.started.length]).toEqual([["greatclub"], started]);
  });

  it("keeps a job that crashes its workers off the main thread", async () => {
    const { line, plan } = await open({ refuses: "file", crashes: 2 });
    await expect(plan()).rejects.toMatchObject({ detail: { key: "NPCTACTICIAN.Table.workerDied" } });
    expect([await plan(), line.thread]).toEqual([["greatclub"], "blob-worker"]);
  });

  it("tries a worker again after it was closed", async () => {
    const { line, plan } = await open({ refuses: "all" });
    await plan();
    InlineWorker.refuses = "none";
    line.close();
    expect([await plan(), line.thread]).toEqual([["greatclub"], "worker"]);
  });
});
