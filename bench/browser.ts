/** Times the hover preview in Chromium: from the pointer entering a token until its overlay has been built. */
import { cpus } from "node:os";
import { it } from "vitest";
import { ENCOUNTERS } from "../sandbox/setup/encounters.js";
import { openTable } from "../test/support/browser.js";

const HOVERS = 24;
const REST_MS = 150;

/** 40 combatants on 100 by 100 cells, among 1,000 short walls. */
function crowd() {
  const monsters = ["goblin", "wolf", "bugbear", "skeleton", "mage"];
  const heroes = ["fighter", "rogue", "cleric", "wizard"];
  const tokens = Array.from({ length: 40 }, (_, index) => {
    const kinds = index % 2 ? heroes : monsters;
    const rank = index >> 1;
    const at = [42 + (index % 2) * 9 + (rank % 4) * 2, 44 + (rank >> 2) * 2];
    return { id: `token${index}`, actor: kinds[rank % kinds.length], at };
  });
  const walls = Array.from({ length: 1000 }, (_, index) => {
    const [x, y] = [2 + (index % 32) * 3, 2 + (index >> 5) * 3];
    return { from: [x, y], to: index % 3 ? [x, y + 1] : [x + 1, y] };
  });
  return { size: [100, 100], tokens, walls };
}

/** Runs in the page. The overlay is filled in the task that adds it, so a microtask marks the end of the work. */
function timeHover(id) {
  return new Promise((resolve) => {
    const start = performance.now();
    canvas.interface.once("childAdded", () => queueMicrotask(() => resolve(performance.now() - start)));
    canvas.tokens.pointAt(canvas.scene.tokens.get(id).object);
  });
}

/** The CPU time of each main-thread task, but for those in which the stand-in page redraws itself. */
function taskTimes(trace) {
  const events = JSON.parse(trace).traceEvents;
  const mains = events.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const onMain = events.filter(({ pid, tid }) => mains.some((main) => main.pid === pid && main.tid === tid));
  const frames = onMain.filter(({ name, args }) => name === "FunctionCall" && args.data?.url?.includes("/assets/"));
  return onMain
    .filter(
      ({ name, ts, dur }) => name === "RunTask" && !frames.some((frame) => frame.ts >= ts && frame.ts <= ts + dur),
    )
    .map(({ tdur = 0 }) => tdur / 1000);
}

async function measure(page, ids, before) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const times = [];
  for (const id of ids) {
    await page.evaluate(() => canvas.tokens.pointAt(null));
    if (before) await page.evaluate(before);
    await page.waitForTimeout(REST_MS);
    times.push(await page.evaluate(timeHover, id));
  }
  await page.waitForTimeout(REST_MS);
  const longestTask = Math.max(...taskTimes(await browser.stopTracing()));
  times.sort((a, b) => a - b);
  const figures = { "median ms": times[times.length >> 1], "worst ms": times.at(-1), "longest task ms": longestTask };
  return Object.fromEntries(Object.entries(figures).map(([name, ms]) => [name, Math.round(ms)]));
}

it("hover to overlay", async () => {
  const rows = {};
  for (const [name, spec] of Object.entries({
    ambush: ENCOUNTERS.ambush,
    dungeon: ENCOUNTERS.dungeon,
    crowd: crowd(),
  })) {
    const table = await openTable({ ...spec, settings: { "npc-tactician.mode": "off" } });
    const { gm } = table;
    await gm.locator("#combat-startCombat").click();
    await gm.waitForTimeout(10 * REST_MS);
    const npcs = await gm.evaluate(() =>
      canvas.scene.tokens.filter(({ actor }) => actor.type === "npc").map(({ id }) => id),
    );
    const ids = Array.from({ length: HOVERS }, (_, index) => npcs[index % npcs.length]);
    rows[`${name}, first hover`] = await measure(gm, ids.slice(0, 1));
    rows[`${name}, later hovers`] = await measure(gm, ids);
    const announceWall = () => Hooks.callAll("updateWall", canvas.scene.walls.contents[0], {});
    rows[`${name}, scene read again`] = await measure(gm, ids.slice(0, HOVERS / 4), announceWall);
    await table.close();
  }
  console.log(`${cpus().length} × ${cpus()[0].model}`);
  console.table(rows);
});
