import { expect, it, vi } from "vitest";
import { InlineWorker } from "../../support/inline-worker.js";
import { idOf, openFight, thug } from "../../table-cases/support.js";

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

it("plans for each NPC ahead of the pointer, which then asks for nothing", async () => {
  const fight = await openPrepared();
  await vi.waitFor(() => expect(planned().slice(-2)).toEqual([idOf("near"), idOf("far")]));
  const before = planned();
  expect([(await fight.hover("far")).id, (await fight.hover("near")).id]).toEqual([idOf("far"), idOf("near")]);
  expect(planned()).toEqual(before);
});

it("never shows a plan from before a change", async () => {
  const fight = await openPrepared();
  const hitPoints = async () => (await fight.hover("near")).state.combatants.find(({ id }) => id === idOf("far")).hp;
  expect(await hitPoints()).toBe(30);
  await fight.actor("far").update({ "system.attributes.hp.value": 7 });
  expect(await hitPoints()).toBe(7);
});

it("plans nothing ahead while previews are off", async () => {
  await openPrepared({ hover: "off" });
  expect(planned()).toEqual([]);
});
