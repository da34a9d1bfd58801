import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { parseScenario } from "../../src/scenario/parse.js";
import { stateFromScenario } from "../../src/scenario/state.js";
import { InlineWorker } from "../support/inline-worker.js";
import { type Fight, idOf, openFight, thug } from "../table-cases/support.js";

const tokens = [
  { id: "thug", actor: thug(), at: [1, 1] },
  { id: "fighter", actor: "fighter", at: [6, 1] },
  { id: "wizard", actor: "cleric", at: [1, 6] },
  { id: "other", actor: "goblin", at: [12, 12] },
] as const;

const setTactics = (fight: Fight, holder: unknown, change: object) =>
  fight.as("gm", ({ flags }) => flags.setTactics(holder as never, change));
const targetOf = (fight: Fight) =>
  fight.shown().suggestion!.chosen.steps.find((step) => step.type === "action" && step.targets.length).targets[0];

describe("modes", () => {
  it("come from the token, the actor, the fight and the world, in that order, and never reach a character", async () => {
    const fight = await openFight({ tokens, set: { mode: "off" } });
    const { table } = fight;
    const modeOf = (id: string) => fight.as("gm", ({ modeOf }) => modeOf(table.token(id) as never));
    const seen = [modeOf("thug")];
    for (const [holder, mode] of [
      [table.combat(), "autopilot"],
      [fight.actor("thug"), "off"],
      [table.token("thug"), "suggest"],
      [table.token("thug"), undefined],
    ] as const) {
      await setTactics(fight, holder, { mode });
      seen.push(modeOf("thug"));
    }
    await setTactics(fight, table.token("fighter"), { mode: "autopilot" });
    expect([...seen, modeOf("fighter")]).toEqual(["off", "autopilot", "off", "suggest", "off", "off"]);
  });

  it("write nothing when off, and take effect in the middle of a turn", async () => {
    const fight = await openFight({ tokens, set: { mode: "off" } });
    await fight.start();
    expect([fight.table.combat().flags, fight.shown().suggestion]).toEqual([{}, undefined]);
    await setTactics(fight, fight.table.combat(), { mode: "suggest" });
    await fight.rest();
    expect([fight.shown().suggestion!.id, fight.rolls("attack")]).toEqual([idOf("thug"), []]);
    await setTactics(fight, fight.table.token("thug"), { mode: "autopilot" });
    await fight.rest();
    expect(fight.rolls("attack")).toHaveLength(1);
  });

  it("read the first release's flag whole", async () => {
    const orders = { attack: idOf("wizard"), spare: [idOf("fighter")], guard: null, hold: { x: 1, y: 1, z: 0 } };
    const flags = { "npc-tactician": { tactics: { version: 1, mode: "off", temperament: "coward", orders } } };
    const fight = await openFight({ tokens: [{ ...tokens[0], flags }, ...tokens.slice(1)] });
    expect(fight.as("gm", ({ modeOf }) => modeOf(fight.table.token("thug") as never))).toBe("off");
    expect((await fight.state()).combatants[0]).toMatchObject({
      temperament: "coward",
      orders: { ...orders, guard: undefined },
    });
  });

  it("read a damaged or newer flag as unset", async () => {
    const flagged = (tactics: object) => ({ "npc-tactician": { tactics } });
    const fight = await openFight({
      tokens: [
        { ...tokens[0], flags: flagged({ version: 1, mode: "berserk", temperament: "coward" }) },
        { ...tokens[3], flags: flagged({ version: 2, temperament: "coward" }) },
      ],
    });
    expect(fight.as("gm", ({ modeOf }) => modeOf(fight.table.token("thug") as never))).toBe("suggest");
    expect((await fight.state()).combatants.map(({ temperament }) => temperament)).toEqual(["coward", undefined]);
  });
});

describe("a suggestion", () => {
  it("follows orders as soon as they are given", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    for (const target of ["fighter", "wizard"]) {
      await setTactics(fight, fight.table.token("thug"), { orders: { attack: idOf(target) } });
      await fight.rest();
      expect(targetOf(fight)).toBe(idOf(target));
    }
  });

  it("takes a creature to the place of its newest order", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    for (const [order, x] of [
      ["fleeTo", 2],
      ["reach", 3],
      ["hold", 4],
    ] as const) {
      // The floor was at another height when the order was given.
      await setTactics(fight, fight.table.token("thug"), { orders: { [order]: { x, y: 0, z: 2 } } });
      await fight.rest();
      const { finalCell, reason } = fight.shown().suggestion!.chosen;
      expect([finalCell.x, reason.values.cause.key]).toEqual([x, `NPCTACTICIAN.Order.${order}`]);
    }
  });

  it("answers why not, and plays the picked plan to its end", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    const other = targetOf(fight) === idOf("fighter") ? "wizard" : "fighter";
    await fight.as("gm", ({ commands }) => commands.askWhyNot({ targetId: idOf(other) }));
    fight.as("gm", ({ commands }) => commands.choosePlan(fight.shown().whyNot!.path!));
    const hp = fight.hp(other);
    fight.table.dice.script(18, 1);
    await fight.press("runNextStep");
    await fight.press("runNextStep");
    expect(fight.hp(other)).toBe(hp - 3);
  });

  it("counts what the GM does with the creature by hand", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    await fight.drag("gm", "thug", [[5, 1]]);
    await fight.use("gm", "thug", "Club", ["fighter"]);
    await fight.rest();
    expect(fight.shown().suggestion!.budget).toMatchObject({ feetMoved: 20, actions: 0 });
  });

  it("tells the GM when morale breaks", async () => {
    const flags = { "npc-tactician": { tactics: { version: 1, temperament: "coward" } } };
    const fight = await openFight({ set: { morale: true }, tokens: [{ ...tokens[0], hp: 2, flags }, tokens[1]] });
    await fight.start();
    expect(fight.notices().join()).toMatch(/Thug has lost its nerve/);
  });

  it("has a danger map while that is on", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    fight.as("gm", ({ commands }) => commands.showDanger(true));
    await expect.poll(() => fight.shown().danger?.cells.length).toBeGreaterThan(1);
    fight.as("gm", ({ commands }) => commands.showDanger(false));
    expect(fight.shown().danger).toBeUndefined();
  });

  it("keeps a name that looks like HTML as text in the summary", async () => {
    const fight = await openFight({
      set: { mode: "autopilot" },
      tokens: [{ ...tokens[0], name: "<img src=x onerror=alert(1)>" }, tokens[1]],
    });
    await fight.start();
    expect(fight.whispers().join()).toMatch(/&#60;img src=x/);
    expect(fight.whispers().join()).not.toMatch(/<img/);
    expect(fight.table.gm.collection("ChatMessage").contents.at(-1)!.whisper).toEqual(["gm"]);
  });
});

describe("the preview", () => {
  it.each(["key", "off"])("follows the hover setting %s", async (hover) => {
    const fight = await openFight({ tokens, set: { hover } });
    const { canvas, keybindings } = fight.table.gm;
    canvas.tokens.pointAt(fight.table.token("other").object);
    await fight.rest();
    expect(fight.shown().preview).toBeUndefined();
    keybindings.handle("onDown", "KeyP");
    if (hover === "key") await vi.waitUntil(() => fight.shown().preview);
    await fight.rest();
    expect(fight.shown().preview?.id).toBe(hover === "key" ? idOf("other") : undefined);
  });
});

describe("the worker", () => {
  it("gets the board and each profile once, and ends with the fight", async () => {
    const fight = await openFight({ tokens, set: { mode: "autopilot" } });
    await fight.start();
    const [{ received }] = InlineWorker.started as [InlineWorker];
    expect(received.filter((request) => "job" in request).length).toBeGreaterThan(1);
    expect(received.filter((request) => "keep" in request)).toHaveLength(1 + tokens.length);
    await fight.table.combat().delete();
    expect(InlineWorker.started.map(({ terminated }) => terminated)).toEqual([true]);
  });

  it("drops an older request of a lane, and puts a turn before a hover", async () => {
    const fight = await openFight({ tokens, set: { hover: "off" } });
    const state = await fight.state();
    // A line of its own, since the module's may still be busy with warming up.
    const planner = new (await import("../../src/foundry/worker/line.js")).WorkerLine();
    const answered: string[] = [];
    const asked = (["other", "hover", "hover", "turn"] as const).map((lane) =>
      planner.ask(lane, "plan", state, { id: idOf("thug"), options: {} }).then(() => answered.push(lane)),
    );
    expect((await Promise.allSettled(asked)).map(({ status }) => status)).toEqual([
      "fulfilled",
      "rejected",
      "fulfilled",
      "fulfilled",
    ]);
    expect(answered).toEqual(["other", "turn", "hover"]);
  });
});

describe("the forecast", () => {
  it("shows progress, and keeps its figures when cancelled", async () => {
    const fight = await openFight({ tokens });
    const done = fight.as("gm", ({ commands }) => commands.startForecast(fight.table.combat() as never, 10_000));
    await vi.waitUntil(() => fight.shown().forecast?.result, { timeout: 30_000 });
    fight.as("gm", ({ commands }) => commands.cancelForecast());
    await done;
    const forecasters = InlineWorker.started.filter(({ received }) => received.some(({ job }) => job === "forecast"));
    expect(fight.shown().forecast).toMatchObject({ status: "cancelled", result: { partyWins: expect.any(Number) } });
    expect([fight.notices(), fight.table.dice.log, forecasters.map(({ terminated }) => terminated)]).toEqual([
      [],
      [],
      [true],
    ]);
  });
});

it("exports a position that opens as the same state", async () => {
  const fight = await openFight({ tokens, walls: [{ from: [9, 0], to: [9, 5], sight: 30 }] });
  await fight.start();
  let text = "";
  fight.table.gm.globals.foundry.utils.saveDataToFile = (data: string) => (text = data);
  await fight.as("gm", ({ commands }) => commands.exportPosition());
  const scenario = parseScenario(text);
  expect(scenario.turn).toBe(idOf("thug"));
  expect(JSON.parse(JSON.stringify(await fight.state()))).toMatchObject(
    JSON.parse(JSON.stringify(stateFromScenario(scenario))),
  );
});

describe("the examples in docs/api.md", () => {
  const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code!);
  const example = (word: string) => {
    const code = examples.find((candidate) => candidate.includes(word))!;
    return new (async () => undefined).constructor(code) as () => Promise<void>;
  };

  it("play the current turn from a macro", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    await example("runPlan")();
    expect(fight.rolls("attack")).toHaveLength(1);
    expect(fight.table.gm.notifications.log).toMatchObject([{ type: "info", text: expect.stringMatching(/Club/) }]);
  });

  it("add a modifier, which is planned on the main thread and rolled", async () => {
    const fight = await openFight({ tokens: [tokens[0], { ...tokens[1], hp: 20 }], set: { hover: "off" } });
    await example("registerModifier")();
    fight.table.gm.hooks.callAll("npc-tactician.ready", fight.api());
    await fight.start();
    const attack = fight.shown().suggestion!.chosen.steps.find(({ type }) => type === "action");
    expect(attack.odds[0].hitChance).toBeCloseTo(1 - 0.6 ** 2);
    fight.table.dice.script(2, 18, 1);
    await fight.press("runAll");
    expect([fight.hp("fighter"), InlineWorker.started]).toEqual([17, []]);
  });

  it("cancel a step from a hook", async () => {
    const fight = await openFight({ tokens, set: { mode: "autopilot", endTurn: true } });
    await example("preStep")();
    await fight.start();
    expect([fight.cell("thug").join() === "1,1", fight.rolls("attack"), fight.turn()]).toEqual([false, [], "thug"]);
  });

  it("profile an actor and forecast a fight, and refuse what they cannot use", async () => {
    const fight = await openFight({ tokens });
    const api = fight.api();
    expect(api.profileActor(fight.actor("thug"))).toMatchObject({ name: "Thug", ac: 12 });
    expect(await api.forecast(fight.table.combat(), { fights: 3 })).toMatchObject({ fights: 3 });
    await expect(api.forecast(fight.table.combat(), { fights: 0.5 })).rejects.toThrow("whole number of fights");
    await expect(api.planTurn(undefined)).rejects.toThrow("Choose a token");
    await expect(api.runPlan({ steps: [] })).rejects.toThrow("Only a plan that planTurn has returned");
    await fight.start();
    await expect(api.runPlan(await api.planTurn(fight.table.token("other")))).rejects.toThrow(
      "not made for the current turn",
    );
  });
});
