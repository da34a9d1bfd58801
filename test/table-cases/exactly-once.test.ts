import { describe, expect, it, vi } from "vitest";
import { InlineWorker } from "../support/inline-worker.js";
import { type Fight, type FightSpec, openFight, thug } from "./support.js";

const duel = (more: Partial<FightSpec> = {}): FightSpec => ({
  tokens: [
    { id: "thug", actor: thug(), at: [1, 1] },
    { id: "fighter", actor: "fighter", at: [6, 1] },
  ],
  ...more,
  set: { mode: "autopilot", endTurn: true, ...more.set },
});

/** One hit for 3 damage. */
async function openDuel(more?: Partial<FightSpec>) {
  const fight = await openFight(duel(more));
  fight.table.dice.script(18, 1, 18, 1);
  return fight;
}

const outcome = (fight: Fight) => ({
  attacks: fight.rolls("attack").length,
  hp: fight.hp("fighter"),
  turn: fight.turn(),
});
const PLAYED = { attacks: 1, hp: 41, turn: "fighter" };
const UNPLAYED = { attacks: 0, hp: 44, turn: "thug" };

/** Starts the fight, and does something between the thug's move and its attack. */
async function meddle(fight: Fight, work: () => unknown) {
  const { hooks } = fight.table.gm;
  const done = new Promise((resolve) => hooks.once("npc-tactician.postStep", () => resolve(work())));
  await fight.table.combat().startCombat();
  await done;
  await fight.table.settle();
}
/** With previews on, the worker is started ahead of the first turn. */
const NO_PREVIEW = { set: { hover: "off" } };
/** Leaves time between two steps. */
const SLOW = { set: { pace: 0.1 } };

describe("a turn happens exactly once", () => {
  it.each([
    { generation: 13, recovery: "after" },
    { generation: 14, recovery: "before", systemVersion: "6.0.0" },
    { generation: 14, recovery: "late", stepMs: 5 },
    { generation: 13, recovery: "missing", stepMs: 5 },
  ] as const)("with two GMs, on %o", async (habits) => {
    const fight = await openDuel({ users: ["gm", "gm2"], habits, set: { checkedSystem: "6.0.0" } });
    await fight.start();
    expect(outcome(fight)).toEqual(PLAYED);
    expect([fight.table.clients.gm2!.calls, fight.whispers().length]).toEqual([[], 1]);
  });

  it("with one GM in two tabs, of which the newer plays", async () => {
    const fight = await openDuel();
    await fight.table.connect("gm/2");
    await expect.poll(fight.notices).toEqual([expect.stringMatching(/Another tab/)]);
    await fight.start();
    expect([outcome(fight), fight.whispers().length]).toEqual([PLAYED, 1]);
    expect(fight.table.gm.calls.filter((call) => !/update (User|Combat|Token)|Actor|Item/.test(call))).toEqual([]);
  });

  it("answers a move by hand from one tab only", async () => {
    const fight = await openDuel({
      tokens: [
        { id: "fighter", actor: "fighter", at: [2, 1] },
        { id: "thug", actor: thug(), at: [1, 1] },
      ],
    });
    await fight.table.connect("gm/2");
    await fight.start();
    await fight.drag("gm", "fighter", [[5, 1]]);
    expect(outcome(fight)).toEqual(PLAYED);
  });

  it("when a second tab opens in mid-turn, and a press in the first takes the turn back", async () => {
    const fight = await openDuel({ set: { pace: 5 } });
    await fight.table.combat().startCombat();
    await vi.waitUntil(() => fight.shown().activity === "running");
    await fight.table.connect("gm/2");
    await vi.waitUntil(() => fight.shown("gm/2").suggestion);
    await fight.rest();
    await fight.press("runNextStep", "gm/2");
    await fight.press("suggest");
    expect([fight.shown("gm/2").suggestion, fight.shown().suggestion!.budget.feetMoved]).toEqual([undefined, 20]);
    await fight.press("runAll");
    expect(outcome(fight)).toEqual(PLAYED);
  });

  it("passes to the remaining tab when the one in charge is closed", async () => {
    const fight = await openDuel();
    await fight.table.connect("gm/2");
    await fight.table.settle();
    fight.leave("gm/2");
    await fight.start();
    await vi.waitUntil(() => fight.shown().suggestion, { timeout: 10_000 });
    await fight.press("runAll");
    expect(outcome(fight)).toEqual(PLAYED);
  });

  it("reads the actor only after dnd5e's recovery", async () => {
    const fight = await openDuel({ habits: { recovery: "late" } });
    const order: string[] = [];
    for (const name of ["dnd5e.postCombatRecovery", "npc-tactician.preStep"])
      fight.table.gm.hooks.on(name, () => void order.push(name));
    await fight.start();
    expect(order[0]).toBe("dnd5e.postCombatRecovery");
    expect(order).toContain("npc-tactician.preStep");
  });

  it("only suggests on a dnd5e that has not passed the self-check", async () => {
    const fight = await openDuel({ habits: { generation: 14, systemVersion: "6.0.0" } });
    await fight.start();
    expect([outcome(fight), !!fight.shown().suggestion]).toEqual([UNPLAYED, true]);
    expect(fight.notices().join()).toMatch(/once the self-check has passed/);
  });

  it("after going back and forward again", async () => {
    const fight = await openDuel({
      tokens: [...duel().tokens.toReversed(), { id: "last", actor: "fighter", at: [19, 19] }],
    });
    await fight.start();
    await fight.next();
    for (let turns = 0; turns < 2; turns++) await fight.table.combat().previousTurn();
    await fight.rest();
    await fight.next();
    expect(outcome(fight)).toEqual({ ...PLAYED, turn: "thug" });
    expect(fight.shown().suggestion!.budget.actions).toBe(0);
    expect(fight.notices().join()).toMatch(/has had this turn before/);
  });

  it("when run is clicked twice", async () => {
    const fight = await openDuel({ set: { mode: "suggest" } });
    await fight.start();
    await Promise.all([fight.press("runNextStep"), fight.press("runNextStep")]);
    expect([fight.cell("thug")[0], outcome(fight)]).toEqual([5, UNPLAYED]);
  });

  it.each(["reload", "second GM"])("across a %s in mid-turn, which leaves the rest to the GM", async (event) => {
    const fight = await openDuel({ ...SLOW, users: event === "reload" ? ["gm"] : ["gm2", "gm"] });
    const active = fight.table.gm.users.activeGM!.id;
    const heir = event === "reload" || active === "gm2" ? "gm" : "gm2";
    await meddle(fight, () => (event === "reload" ? fight.table.reload(active) : fight.leave(active)));
    await vi.waitUntil(() => fight.shown(heir).suggestion);
    expect(fight.shown(heir).suggestion!.budget).toMatchObject({ feetMoved: 20, actions: 1 });
    expect(fight.notices(heir).join()).toMatch(/already under way/);
    await fight.press("runAll", heir);
    expect(fight.actor("fighter", heir).system.attributes.hp.value).toBe(41);
  });

  it("waits out a pause", async () => {
    const fight = await openDuel(SLOW);
    await meddle(fight, () => fight.table.gm.connection.pause(true));
    await vi.waitUntil(() => fight.shown().activity === "waiting");
    expect(outcome(fight)).toEqual(UNPLAYED);
    fight.table.gm.connection.pause(false);
    await fight.rest();
    expect(outcome(fight)).toEqual(PLAYED);
  });

  it("stops at the stop key, and suggests the rest", async () => {
    const fight = await openDuel(SLOW);
    await meddle(fight, () => fight.table.gm.keybindings.handle("onDown", "KeyX"));
    await fight.rest();
    expect([outcome(fight), fight.shown().suggestion!.budget.feetMoved]).toEqual([UNPLAYED, 20]);
    expect(fight.whispers().join()).toMatch(/Stopped before/);
  });

  it.each([
    ["the fight is deleted", (fight: Fight) => fight.table.combat().delete(), /deleted|Stopped/],
    [
      "the token is moved",
      (fight: Fight) => fight.table.token("thug").update({ y: fight.table.token("thug").position.y + 100 }),
      /Someone moved Thug/,
    ],
    ["the token is removed", (fight: Fight) => fight.table.token("thug").delete(), /removed|no token/],
    ["the GM moves the tracker on", (fight: Fight) => fight.table.combat().nextTurn(), /Stopped/],
  ])("stops with a message when %s", async (_, change, told) => {
    const fight = await openDuel(SLOW);
    await meddle(fight, () => change(fight));
    await expect.poll(() => [...fight.notices(), ...fight.whispers()].join()).toMatch(told);
    await fight.rest();
    expect([fight.rolls("attack"), fight.shown().activity]).toEqual([[], "idle"]);
  });

  it("goes on from where it stands when the host cuts its path short", async () => {
    const fight = await openDuel({ habits: { shortenPathsTo: 1 } });
    await fight.start();
    expect([fight.cell("thug")[0], fight.turn()]).toEqual([2, "fighter"]);
    expect(fight.notices().join()).toMatch(/stopped Thug short/);
  });

  it("stops a plan that the GM approved when the host cuts its path short", async () => {
    const fight = await openDuel({ habits: { shortenPathsTo: 1 }, set: { mode: "suggest" } });
    await fight.start();
    await fight.press("runAll");
    expect([outcome(fight), fight.shown().suggestion!.budget]).toMatchObject([UNPLAYED, { feetMoved: 5, actions: 1 }]);
  });

  it("leaves a turn on another scene alone, and suggests it once that scene is viewed", async () => {
    const fight = await openDuel();
    const { canvas } = fight.table.gm;
    const { scene } = canvas;
    canvas.view(null);
    await fight.start();
    expect(fight.notices().join()).toMatch(/scene that you are not viewing/);
    canvas.view(scene);
    await fight.rest();
    expect([outcome(fight), !!fight.shown().suggestion]).toEqual([UNPLAYED, true]);
  });

  it("replaces a dead worker", async () => {
    const fight = await openDuel(NO_PREVIEW);
    InlineWorker.crashes = 1;
    await fight.start();
    expect([outcome(fight), fight.notices(), InlineWorker.started.map(({ terminated }) => terminated)]).toEqual([
      PLAYED,
      [],
      [true, false],
    ]);
  });

  it("reports a worker that dies again, and works at the next press", async () => {
    const fight = await openDuel(NO_PREVIEW);
    InlineWorker.crashes = 2;
    await fight.start();
    expect([outcome(fight), fight.notices().join()]).toEqual([
      UNPLAYED,
      expect.stringMatching(/planner stopped answering/),
    ]);
    await fight.press("suggest");
    await fight.press("runAll");
    expect(outcome(fight)).toEqual(PLAYED);
  });

  it("and can be undone in full, with a fault at any one host call of a caster's turn", async () => {
    const errors = vi.spyOn(console, "error").mockImplementation(() => undefined);
    const tokens = [
      { id: "thug", actor: "mage", at: [1, 1] },
      { id: "fighter", actor: "fighter", at: [7, 1] },
      { id: "cleric", actor: "cleric", at: [7, 2] },
    ] as const;
    const open = async (faultAt?: number) => {
      const fight = await openFight(duel({ tokens, habits: { faultAt } }));
      const before = await fight.state();
      await fight.start();
      return { fight, before };
    };
    const sound = (await open()).fight;
    const count = sound.table.gm.calls.length;
    const stock = ({ combatants }) =>
      combatants.map(({ hp, resources, position, effects }) => ({ hp, resources, position, effects }));
    for (let faultAt = 3; faultAt <= count; faultAt++) {
      const { fight, before } = await open(faultAt);
      const where = `fault at call ${faultAt}, ${fight.table.gm.calls[faultAt - 1]}`;
      const hostReported = fight.table.gm.hooks.errors.splice(0).length > 0;
      expect(fight.shown().activity, where).toBe("idle");
      if (!hostReported && fight.turn() === "thug")
        expect(fight.notices().join(), where).toMatch(/Injected fault|stopped/);
      while (fight.canUndo()) await fight.press("undoTurn");
      expect(stock(await fight.state()), where).toEqual(stock(before));
    }
    errors.mockRestore();
  });

  it("or says why not, with a fault at any one host call", async () => {
    const errors = vi.spyOn(console, "error").mockImplementation(() => undefined);
    const sound = await openDuel();
    await sound.start();
    const { calls } = sound.table.gm;
    expect(calls.length).toBeGreaterThan(8);

    // The first call takes charge, and the second is the test's own, which starts the fight.
    for (let faultAt = 3; faultAt <= calls.length; faultAt++) {
      const fight = await openDuel({ habits: { faultAt } });
      await fight.start();
      const where = `fault at call ${faultAt}, ${fight.table.gm.calls[faultAt - 1]}`;
      // A fault in the host's own turn handling is the host's to report.
      const hostReported = fight.table.gm.hooks.errors.splice(0).length > 0;
      expect(fight.shown().activity, where).toBe("idle");
      if (!hostReported && fight.turn() === "thug")
        expect(fight.notices().join(), where).toMatch(/Injected fault|stopped Thug/);

      for (let presses = 0; presses < 2 && fight.turn() === "thug"; presses++) await fight.press("runAll");
      const { attacks, hp, turn } = outcome(fight);
      expect([attacks <= 1, hp >= 41, turn], where).toEqual([true, true, "fighter"]);
    }
    errors.mockRestore();
  });
});
