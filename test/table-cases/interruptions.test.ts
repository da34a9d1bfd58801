import { describe, expect, it, vi } from "vitest";
import { parseScenario } from "../../src/scenario/parse.js";
import { creature, type Fight, type FightSpec, openFight, thug } from "./support.js";

const USERS = ["gm", "player"];
const HEROES = ["a", "b", "c", "d"];

/** Four heroes with 44 HP in a breath for which they must save on DC 15 with +1. */
function openBreath(more: Partial<FightSpec> = {}, owner?: string) {
  const save = { ability: "dex", dc: 15, damage: ["2d6", "fire"], onSave: "half" } as const;
  const actor = creature({
    name: "Drake",
    speeds: { walk: 0 },
    entries: [{ name: "Breath", cost: "action", uses: 1, area: ["cone", 30], save }],
  });
  const heroes = HEROES.map((id, index) => ({ id, name: id, actor: "fighter", at: [3 + index, 5] as const, owner }));
  return openFight({ tokens: [{ id: "drake", actor, at: [1, 5] }, ...heroes], set: { mode: "autopilot" }, ...more });
}
const rollers = (fight: Fight) => fight.rolls("save").map(({ author }) => author.id);

async function reload(fight: Fight) {
  await fight.table.reload("gm");
  await vi.waitUntil(() => fight.shown().suggestion ?? fight.shown("player")?.prompts[0], { timeout: 30_000 });
  await fight.rest();
}

describe("a question to a player", () => {
  it("closes at Stop, after which each save is rolled once and nobody is asked", async () => {
    const fight = await openBreath({ users: USERS }, "player");
    await fight.start();
    await fight.answer("player", "Roll");
    await fight.question("player");
    const asked = vi.fn();
    for (const user of USERS)
      fight.as(user, ({ watchDisplay }) => watchDisplay(({ prompts }) => prompts.length && asked(prompts[0].id)));
    const { id } = await fight.question("player");
    await fight.stop();
    await expect.poll(() => fight.whispers()).toHaveLength(1);
    expect([rollers(fight), fight.shown("player").prompts]).toEqual([["player", "gm", "gm", "gm"], []]);
    expect(asked.mock.calls.filter(([other]) => other !== id)).toEqual([]);
  });

  it("counts the player's roll that crosses the Stop", async () => {
    const fight = await openBreath({ users: USERS }, "player");
    await fight.start();
    const { id } = await fight.question("player");
    fight.as("player", ({ commands }) => commands.answerPrompt(id, "roll"));
    await fight.stop();
    await expect.poll(() => rollers(fight)).toEqual(["player", "gm", "gm", "gm"]);
  });

  const shield: FightSpec = {
    set: { mode: "autopilot" },
    users: USERS,
    tokens: [
      { id: "thug", actor: thug(), at: [1, 1] },
      { id: "wizard", actor: "wizard", at: [2, 1], owner: "player" },
    ],
  };

  it("about a defence stays the player's after Stop", async () => {
    const fight = await openFight(shield);
    fight.table.dice.script(9);
    await fight.start();
    await fight.stop();
    expect(fight.shown().prompts).toEqual([]);
    await fight.answer("player", /^Shield$/);
    expect([fight.hp("wizard"), fight.rolls("attack").length]).toEqual([27, 1]);
  });

  it("goes to the GM as soon as the player leaves", async () => {
    const fight = await openFight({ ...shield, set: { ...shield.set, promptSeconds: 600 } });
    fight.table.dice.script(9);
    await fight.start();
    await fight.question("player");
    fight.leave("player");
    await fight.answer("gm", /^Shield$/);
    expect(fight.hp("wizard")).toBe(27);
  });

  it.each([
    ["the encounter is deleted", (fight: Fight) => fight.table.combat().delete()],
    ["the GM leaves", (fight: Fight) => fight.leave("gm")],
    [
      "the player rolls in another tab",
      async (fight: Fight) => {
        await fight.table.connect("player/2");
        await fight.as("player/2", () =>
          fight.actor("a", "player/2").rollSavingThrow({ ability: "dex" }, { configure: false }, {}),
        );
      },
    ],
  ])("closes when %s", async (_, event) => {
    const fight = await openBreath({ users: USERS }, "player");
    await fight.start();
    const { id } = await fight.question("player");
    await event(fight);
    await expect.poll(() => fight.shown("player").prompts.map((prompt) => prompt.id)).not.toContain(id);
  });

  it("to the GM closes in the tab that loses the fight, and opens in the other", async () => {
    const fight = await openFight({
      ...shield,
      users: ["gm"],
      tokens: [shield.tokens[0]!, { ...shield.tokens[1]!, owner: undefined }],
    });
    fight.table.dice.script(9);
    await fight.start();
    await fight.question();
    await fight.table.connect("gm/2");
    await fight.answer("gm/2", /^Shield$/);
    expect([fight.shown().prompts, fight.hp("wizard"), fight.rolls("attack").length]).toEqual([[], 27, 1]);
  });
});

describe("a reload", () => {
  it("after the first of a breath's four saves leaves nobody out, and rolls the damage once", async () => {
    const fight = await openBreath({ users: USERS }, "player");
    fight.table.dice.script(4, 4, 4, 4, 4, 20);
    await fight.start();
    await fight.answer("player", "Roll");
    const { id } = await fight.question("player");
    await fight.table.reload("gm");
    await vi.waitUntil(() => fight.shown("player").prompts.every((prompt) => prompt.id !== id));
    for (let saves = 0; saves < 3; saves++) await fight.answer("player", "Roll");
    expect([HEROES.map(fight.hp), fight.rolls("damage").length]).toEqual([[36, 36, 36, 40], 1]);
    expect(fight.notices()[0]).toBe("Breath by Drake against a, b, c, d was cut short, and has now been finished.");
    expect([
      fight.actor("drake").items.contents[0].system.uses.spent,
      fight.shown().suggestion!.budget.actions,
    ]).toEqual([1, 0]);
  });

  it("after any one write of a breath gives each target its damage once", async () => {
    const writes = async (fight: Fight, reloadAt: number) => {
      let count = 0;
      fight.table.dice.script(...Array(20).fill(4));
      const reloaded = new Promise((resolve) =>
        fight.table.gm.hooks.once("npc-tactician.preStep", () => {
          fight.table.gm.hooks.on("sandbox.change", () => ++count === reloadAt && resolve(reload(fight)));
        }),
      );
      await (reloadAt ? Promise.all([fight.table.combat().startCombat(), reloaded]) : fight.start());
      return count;
    };
    const total = await writes(await openBreath(), 0);
    expect(total).toBeGreaterThan(15);
    for (let reloadAt = 1; reloadAt <= total; reloadAt++) {
      const fight = await openBreath();
      await writes(fight, reloadAt);
      const spent = fight.actor("drake").items.contents[0].system.uses.spent;
      expect([HEROES.map(fight.hp), spent], `after write ${reloadAt}`).toEqual([[36, 36, 36, 36], 1]);
    }
  });

  it("in an opportunity attack finishes the attack, and has stored no more of the walk than its next cell", async () => {
    const fight = await openFight({
      users: USERS,
      tokens: [
        { id: "thug", actor: thug(), at: [3, 1] },
        { id: "fighter", actor: "fighter", at: [2, 1], owner: "player" },
        { id: "cleric", actor: "cleric", at: [9, 1] },
      ],
    });
    await fight.start();
    await fight.choose({ targetId: "Scene.scene.Token.cleric" });
    await fight.press("runAll");
    await fight.question("player");
    const { underWay } = JSON.parse(fight.table.combat().getFlag("npc-tactician", "record").json);
    expect(underWay.work.step.path).toHaveLength(1);
    await fight.table.reload("gm");
    await vi.waitUntil(() => fight.shown().activity === "waiting", { timeout: 30_000 });
    fight.table.dice.script(18, 1);
    await fight.answer("player", /^Longsword/);
    expect([fight.hp("thug"), fight.shown().suggestion!.budget.feetMoved]).toEqual([25, 5]);
  });
});

describe("a walk of 30 ft that is cut short", () => {
  async function walkAndThen(event: (fight: Fight) => unknown, habits = {}) {
    const fight = await openFight({
      habits: { stepMs: 20, ...habits },
      tokens: [
        { id: "thug", actor: thug(), at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [8, 1] },
      ],
    });
    await fight.start();
    const happened = new Promise((resolve) => fight.table.gm.hooks.once("moveToken", () => resolve(event(fight))));
    void fight.press("runAll");
    await happened;
    await fight.rest();
    return fight;
  }
  const walked = (fight: Fight) => [5 * (fight.cell("thug")[0]! - 1), fight.shown().suggestion!.budget.feetMoved];

  it("by a reload is charged as far as it came", async () => {
    const fight = await walkAndThen(reload);
    expect(walked(fight)).toEqual([5, 5]);
  });

  it.each([13, 14])("by Stop or a change of scene is charged as far as it came, on Foundry %i", async (generation) => {
    for (const event of ["stop", "scene"]) {
      const fight = await walkAndThen((fight) => (event === "stop" ? fight.stop() : fight.table.gm.canvas.view(null)), {
        generation,
      });
      fight.table.gm.canvas.view(fight.table.token("thug").parent);
      await fight.rest();
      const [feet, charged] = walked(fight);
      expect([feet! > 0, charged, fight.rolls("attack")], event).toEqual([true, feet, []]);
      expect(fight.whispers().join(), event).toContain(`${feet} ft`);
    }
  });

  it("by a failing host call is charged as far as it came", async () => {
    const errors = vi.spyOn(console, "error").mockImplementation(() => undefined);
    const fail = () => Promise.reject(new Error("No connection"));
    const fight = await walkAndThen((fight) => (fight.table.token("thug").update = fail), {
      moveResolves: "checkpoint",
    });
    expect(walked(fight)).toEqual([5, 5]);
    fight.table.token("thug").move = fail;
    await fight.press("runAll");
    expect([walked(fight), fight.notices().join()]).toEqual([[5, 5], expect.stringMatching(/No connection/)]);
    errors.mockRestore();
  });

  it("by the self-check is not: that is refused", async () => {
    const fight = await walkAndThen((fight) => fight.as("gm", ({ commands }) => commands.selfCheck()));
    expect([fight.cell("thug")[0], fight.rolls("attack").length, fight.shown().selfCheck]).toEqual([7, 1, undefined]);
    expect(fight.notices()).toEqual([expect.stringMatching(/The NPCs are acting/)]);
  });
});

describe("in mid-turn", () => {
  async function afterTheBlow() {
    const ogre = thug({
      hp: 1,
      entries: [{ name: "Maul", reach: 5, attack: { toHit: 30, damage: [["100", "bludgeoning"]] } }],
    });
    const fight = await openFight({
      walls: [{ from: [9, 0], to: [9, 1], door: 1, ds: 2 }],
      tokens: [
        { id: "ogre", actor: ogre, at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [2, 1] },
      ],
    });
    await fight.start();
    const partyWins = async () => (await fight.api().forecast(fight.table.combat(), { fights: 40 })).partyWins;
    const before = await partyWins();
    fight.table.dice.script(1);
    await fight.press("runNextStep");
    return { fight, before, after: await partyWins() };
  }

  it("the forecast does not give back the action that has been spent", async () => {
    const { before, after } = await afterTheBlow();
    expect([before < 0.2, after > 0.8]).toEqual([true, true]);
  });

  it("an export keeps what is left of the turn, and the doors", async () => {
    const { fight } = await afterTheBlow();
    let text = "";
    fight.table.gm.globals.foundry.utils.saveDataToFile = (data: string) => (text = data);
    await fight.as("gm", ({ commands }) => commands.exportPosition());
    expect([parseScenario(text).budget!.actions, text]).toEqual([0, expect.stringContaining("locked")]);
  });
});
