import { afterEach, expect, it, vi } from "vitest";
import { InlineWorker } from "../../support/inline-worker.js";
import { idOf, openFight, thug } from "../../table-cases/support.js";

const PATIENCE_MS = 10_000;
const tokens = [
  { id: "fighter", actor: "fighter", at: [3, 1] },
  { id: "near", actor: thug(), at: [2, 1] },
  { id: "far", actor: thug(), at: [8, 1] },
];

const planned = () => InlineWorker.started.flatMap(({ received }) => received.flatMap(({ input }) => input?.id ?? []));

async function openPrepared(set = {}) {
  const fight = await openFight({ tokens, set });
  await fight.start();
  await fight.rest();
  const hover = async (id: string) => {
    fight.table.gm.canvas.tokens.pointAt(null);
    fight.table.gm.canvas.tokens.pointAt(fight.table.token(id).object);
    return vi.waitUntil(() => fight.shown().preview);
  };
  return { ...fight, hover };
}

afterEach(() => vi.useRealTimers());

/** Announces a change and lets this much time pass on a false clock, in steps, so that the worker gets its turns. */
async function changeAndWait(fight, ms: number) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  fight.table.gm.hooks.callAll("updateToken", fight.table.token("far"), {});
  for (let passed = 0; passed < ms; passed += 5) {
    await vi.advanceTimersByTimeAsync(5);
    await new Promise(setImmediate);
  }
}

it("plans for each NPC ahead of the pointer, which then asks for nothing", async () => {
  const fight = await openPrepared();
  await vi.waitFor(() => expect(planned().slice(-2)).toEqual([idOf("near"), idOf("far")]), PATIENCE_MS);
  const before = planned();
  expect([(await fight.hover("far")).id, (await fight.hover("near")).id]).toEqual([idOf("far"), idOf("near")]);
  expect(planned()).toEqual(before);
});

it("keeps the worker free for the pointer during a run of changes, and plans ahead once they end", async () => {
  const fight = await openPrepared();
  await vi.waitFor(() => expect(planned().at(-1)).toBe(idOf("far")), PATIENCE_MS);
  const before = planned().length;
  for (let change = 0; change < 3; change++) await changeAndWait(fight, 200);
  expect(planned().slice(before)).toEqual([]);

  fight.table.gm.canvas.tokens.pointAt(fight.table.token("far").object);
  await changeAndWait(fight, 200);
  expect(fight.shown().preview.id).toBe(idOf("far"));
  expect(planned().slice(before)).not.toContain(idOf("near"));

  fight.table.gm.canvas.tokens.pointAt(null);
  await changeAndWait(fight, 1000);
  expect(planned().slice(-2)).toEqual([idOf("near"), idOf("far")]);
});

it("never shows a plan from before a change", async () => {
  const fight = await openPrepared();
  const hitPoints = async () => (await fight.hover("near")).state.combatants.find(({ id }) => id === idOf("far")).hp;
  expect(await hitPoints()).toBe(30);
  await fight.actor("far").update({ "system.attributes.hp.value": 7 });
  expect(await hitPoints()).toBe(7);
});

it("plans nothing ahead while previews are off", async () => {
  await changeAndWait(await openPrepared({ hover: "off" }), 1000);
  expect(planned()).toEqual([]);
});
