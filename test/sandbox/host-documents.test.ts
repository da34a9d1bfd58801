import { describe, expect, it, vi } from "vitest";
import type { Habits } from "../../sandbox/host/habits.js";
import { setUpTable } from "../support/table.js";

const tokens = [
  { id: "first", actor: "goblin", at: [1, 1] },
  { id: "second", actor: "goblin", at: [2, 1] },
  { id: "hero", actor: "fighter", at: [5, 1], owner: "player" },
] as const;
const users = ["gm", "gm2", "player"];
const HP = "system.attributes.hp.value";
const hpOf = ({ actor }) => actor.system.attributes.hp.value;

describe("the stand-in's documents", () => {
  it("carries a change to every client, and to only one of two unlinked copies", async () => {
    const table = await setUpTable({ tokens, users });
    await table.token("first").actor.update({ [HP]: 3 });
    await table.settle();
    for (const client of Object.values(table.clients)) {
      expect([hpOf(table.token("first", client)), hpOf(table.token("second", client))]).toEqual([3, 7]);
    }
    expect(table.token("first").actor.id).toBe(table.token("second").actor.id);
  });

  it("passes a base actor's flags on to its unlinked tokens, under their own", async () => {
    const table = await setUpTable({ tokens });
    const [first, second] = [table.token("first"), table.token("second")];
    await second.actor.setFlag("scope", "key", "own");
    await first.baseActor.setFlag("scope", "key", "inherited");
    expect([first, second].map(({ actor }) => actor.flags.scope.key)).toEqual(["inherited", "own"]);
  });

  it("merges flags, splits their dotted keys, and unsets them", async () => {
    const token = (await setUpTable({ tokens })).token("first");
    await token.setFlag("scope", "key", { "a.b": 1 });
    await token.setFlag("scope", "key", { c: 2 });
    expect(token.getFlag("scope", "key")).toEqual({ a: { b: 1 }, c: 2 });
    await token.unsetFlag("scope", "key");
    expect(token.flags.scope).toEqual({});
  });

  it("lets a player change only what is theirs", async () => {
    const table = await setUpTable({ tokens, users });
    const { player } = table.clients;
    await expect(table.token("first", player).actor.update({ [HP]: 0 })).rejects.toThrow("lacks permission");
    await table.token("hero", player).actor.update({ [HP]: 40 });
    expect([hpOf(table.token("first")), hpOf(table.token("hero"))]).toEqual([7, 40]);
  });

  it("gives each client its own globals, and hands the active GM's role on", async () => {
    const table = await setUpTable({ tokens, users });
    const seen = [];
    for (const { hooks } of Object.values(table.clients)) {
      hooks.on("updateToken", () => seen.push([game.user.id, game.user.isActiveGM]));
    }
    await table.token("first").update({ hidden: true });
    await table.settle();
    expect(seen).toEqual([
      ["gm", true],
      ["gm2", false],
      ["player", false],
    ]);
    table.disconnect("gm");
    await table.settle();
    expect(table.clients.player.users.activeGM.id).toBe("gm2");
  });

  it("keeps the world over a reload", async () => {
    const table = await setUpTable({ tokens });
    await table.token("first").actor.update({ [HP]: 2 });
    expect(hpOf(table.token("first", await table.reload("gm")))).toBe(2);
  });

  it("throws at the chosen host call, and changes nothing by it", async () => {
    const table = await setUpTable({ tokens, habits: { faultAt: 2 } });
    await table.token("first").update({ hidden: true });
    await expect(table.token("second").update({ hidden: true })).rejects.toThrow("Injected fault");
    expect([table.token("first").hidden, table.token("second").hidden]).toEqual([true, false]);
  });
});

describe("the stand-in's queries", () => {
  async function ask(queries: Habits["queries"], handler = (data) => data.number + 1) {
    const table = await setUpTable({ tokens, users, habits: { queries } });
    table.clients.player.config.queries["test.add"] = handler;
    return table.gm.users.get("player").query("test.add", { number: 1 }, { timeout: 20 });
  }

  it("answers, rejects or times out", async () => {
    expect(await ask("answered")).toBe(2);
    await expect(ask("rejected")).rejects.toThrow("disconnected");
    await expect(ask("answered", () => new Promise(() => {}))).rejects.toThrow("timed out");
  });
});

describe("the stand-in's turns", () => {
  async function watchTurns(habits: Partial<Habits>, settings = {}) {
    const table = await setUpTable({ tokens, habits, settings });
    const events = [];
    table.gm.hooks.on("combatTurnChange", (_combat, _prior, { combatantId }) => events.push(`turn ${combatantId}`));
    table.gm.hooks.on("dnd5e.postCombatRecovery", ({ id }, periods) => {
      if (periods.includes("turnStart")) events.push(`recovery ${id}`);
    });
    await table.combat().startCombat();
    await table.settle();
    return { table, events };
  }

  it.each([
    ["before", ["recovery first", "turn first"]],
    ["after", ["turn first", "recovery first"]],
    ["late", ["turn first", "recovery first"]],
    ["missing", ["turn first"]],
  ] as const)("runs recovery %s", async (recovery, order) => {
    const { events } = await watchTurns({ recovery });
    await vi.waitFor(() => expect(events).toEqual(order), 10_000);
  });

  it("recovers a skipped combatant, and nobody on going back", async () => {
    const { table, events } = await watchTurns({});
    await table.combat().update({ turn: 2 });
    await table.settle();
    await table.combat().previousTurn();
    await table.settle();
    expect(events.slice(2)).toEqual(["turn hero", "recovery second", "recovery hero", "turn second"]);
  });

  it("passes over the defeated when set to", async () => {
    const { table } = await watchTurns({}, { "core.skipDefeated": true });
    await table.token("second").actor.toggleStatusEffect("dead");
    await table.combat().nextTurn();
    expect(table.combat().combatant.id).toBe("hero");
  });
});
