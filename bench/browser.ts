/** Times what a GM waits for in Chromium: the hover preview and the forecast. */
import { cpus } from "node:os";
import { it } from "vitest";
import { ENCOUNTERS } from "../sandbox/setup/encounters.js";
import { openTable } from "../test/support/browser.js";

const HOVERS = 24;
const REST_MS = 150;
/** Rests that let the worker begin to plan ahead after the change before, and catch it at different points. */
const amidPlansAhead = (hover) => 280 + 10 * hover;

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

/** Two goblins and two bugbears a side, on 15 by 15 cells. */
function goblinoids() {
  const tokens = [4, 10].flatMap((x, side) =>
    ["goblin", "goblin", "bugbear", "bugbear"].map((actor, rank) => ({
      id: `token${side}${rank}`,
      actor,
      at: [x, 3 + 2 * rank],
      side: side ? "party" : "monsters",
    })),
  );
  return { size: [15, 15], tokens };
}

/** Runs in the page. The overlay is filled in the task that adds it, so a microtask marks the end of the work. */
function timeHover({ id, changed }) {
  if (changed === "Wall") Hooks.callAll("updateWall", canvas.scene.walls.contents[0], {});
  if (changed === "Token") Hooks.callAll("updateToken", canvas.scene.tokens.get(id), {});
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

/** With `changed`, a document of that kind changes at the instant of each hover, so that no plan is ready. */
async function measure(page, ids, changed?, restMs: (hover: number) => number = () => REST_MS) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const times = [];
  for (const [hover, id] of ids.entries()) {
    await page.evaluate(() => canvas.tokens.pointAt(null));
    await page.waitForTimeout(restMs(hover));
    times.push(await page.evaluate(timeHover, { id, changed }));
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
    const fewer = ids.slice(0, HOVERS / 2);
    rows[`${name}, as a token moves`] = await measure(gm, fewer, "Token");
    rows[`${name}, as a door opens`] = await measure(gm, fewer, "Wall");
    rows[`${name}, as a door opens amid plans ahead`] = await measure(gm, fewer, "Wall", amidPlansAhead);
    await table.close();
  }
  console.log(`${cpus().length} × ${cpus()[0].model}`);
  console.table(rows);
});

it("forecast", async () => {
  const rows = {};
  for (const [name, spec] of Object.entries({ goblinoids: goblinoids(), ...ENCOUNTERS })) {
    const { gm, close } = await openTable(spec);
    const button = gm.getByRole("button", { name: "Forecast", exact: true });
    await button.hover();
    await gm.waitForTimeout(10 * REST_MS);
    const start = performance.now();
    const secondsUntil = async (selector) => {
      await gm.waitForFunction((wanted) => document.querySelector(wanted), selector, { polling: 20 });
      return Math.round((performance.now() - start) / 100) / 10;
    };
    await button.click();
    rows[name] = { "first figures s": await secondsUntil("#npc-tactician-forecast .wins") };
    if (name === "goblinoids") rows[name]["200 fights s"] = await secondsUntil("[data-action=cancel][aria-disabled]");
    await close();
  }
  console.table(rows);
});
