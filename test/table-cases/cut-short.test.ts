import { describe, expect, it, vi } from "vitest";
import { effectFlag } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { InlineWorker } from "../support/inline-worker.js";
import { creature, type Fight, type FightSpec, idOf, openFight, thug } from "./support.js";
import { Until } from "../../src/engine/model/build.js";

const USERS = ["gm", "player"];
const effectsOn = (fight: Fight, id: string) => fight.actor(id).effects.map(({ name }) => name);
const daze = (name = "Daze", ending: object = Until.turn("bearer", "end")) => ({
  _id: name.padEnd(16, "0"),
  name,
  flags: effectFlag({
    id: name.toLowerCase(),
    name,
    sourceId: idOf("thug"),
    ends: [ending],
  }),
});

function openDuel(more: Partial<FightSpec> = {}, onThug = {}) {
  const tokens = [
    { id: "thug", actor: thug(), at: [1, 1], ...onThug },
    { id: "fighter", actor: "fighter", at: [2, 1] },
  ] as const;
  return openFight({ tokens, ...more });
}

function openAgainst(actor: string, more: Partial<FightSpec> = {}) {
  const tokens = [
    { id: "fighter", actor: "fighter", at: [1, 5], owner: "player" },
    { id: "cleric", actor: "cleric", at: [1, 6] },
    { id: actor, actor, at: [2, 5] },
  ] as const;
  return openFight({ users: USERS, tokens, ...more });
}

async function reloadIntoQuestion(fight: Fight) {
  await fight.question();
  await fight.table.reload("gm");
  await fight.question();
}

describe("a reload while the GM is asked", () => {
  async function swingAtMage() {
    const fight = await openAgainst("mage");
    await fight.start();
    const { activity } = await fight.use("player", "fighter", "Longsword", ["mage"]);
    fight.table.dice.script(7);
    await fight.as("player", () => activity.rollAttack({}, { configure: false }, {}));
    return fight;
  }

  it("about Shield against a player's roll asks again, and rules on the card", async () => {
    const fight = await swingAtMage();
    await reloadIntoQuestion(fight);
    await fight.answer("gm", /^Shield$/);
    expect(fight.notices()).toEqual([
      "Fighter now misses Mage, with 14 against AC 17: apply no damage.",
      "The response to the card or roll of Fighter was cut short, and has now been finished.",
    ]);
    expect(fight.actor("mage").system.spells.spell1.value).toBe(3);
  });

  it("answers the card, the wound and the move that were waiting behind it, each once", async () => {
    const fight = await openFight({
      users: USERS,
      tokens: [
        { id: "fighter", actor: "fighter", at: [1, 5], owner: "player" },
        { id: "mage", actor: "mage", at: [2, 5] },
        { id: "other", name: "Other", actor: "mage", at: [2, 6] },
        { id: "thug", actor: thug(), at: [1, 4] },
        { id: "rat", actor: creature({ name: "Rat" }), at: [9, 9] },
      ],
    });
    await fight.start();
    for (const target of ["mage", "other"]) {
      const { activity } = await fight.use("player", "fighter", "Longsword", [target]);
      fight.table.dice.script(7);
      await fight.as("player", () => activity.rollAttack({}, { configure: false }, {}));
      await fight.question();
    }
    await fight.actor("rat").applyDamage(30);
    await fight.drag("player", "fighter", [[1, 6]]);
    await fight.table.settle();
    await reloadIntoQuestion(fight);
    const asked: string[] = [];
    for (const label of [/^Shield$/, /^Shield$/, "Decline"]) {
      asked.push(fight.say((await fight.question()).title));
      await fight.answer("gm", label);
    }
    await fight.table.reload("gm");
    await fight.rest();
    expect([asked, fight.shown().prompts]).toEqual([
      ["Mage", "Other", "Thug"].map((name) => `Reaction of ${name}`),
      [],
    ]);
    expect(["mage", "other"].map((id) => fight.actor(id).system.spells.spell1.value)).toEqual([3, 3]);
    expect(fight.actor("rat").statuses.has("dead")).toBe(true);
  });

  it("names whoever has acted while the GM was away, and a card that is gone", async () => {
    const fight = await swingAtMage();
    await fight.question();
    await fight.rolls("attack")[0].delete();
    fight.leave("gm");
    await fight.use("player", "fighter", "Longsword", ["mage"]);
    await fight.table.connect("gm");
    await expect
      .poll(() => fight.notices(), { timeout: 30_000 })
      .toEqual([
        expect.stringMatching(/card or roll of Fighter was cut short and cannot be finished/),
        "No reactions were offered to what Fighter did meanwhile. The chat shows it.",
      ]);
  });

  it("about a reaction to damage by hand asks again, and plays it once", async () => {
    const split = {
      name: "Split",
      cost: "reaction",
      text: "When it is subjected to slashing damage, it splits into two new oozes.",
    } as const;
    const fight = await openFight({
      tokens: [
        { id: "fighter", actor: "fighter", at: [4, 5] },
        { id: "ooze", actor: thug({ entries: [split] }), at: [5, 5] },
      ],
    });
    await fight.start();
    const { activity } = await fight.use("gm", "fighter", "Longsword", ["ooze"]);
    await activity.rollDamage({}, { configure: false }, {});
    await fight.rest();
    await fight.actor("ooze").applyDamage([{ value: 6, type: "slashing" }]);
    await reloadIntoQuestion(fight);
    await fight.answer("gm", "Split");
    expect((await fight.state()).combatants.slice(1).map(({ hp }) => hp)).toEqual([12, 12]);
    expect(fight.notices()).toContain("The response to the damage to Thug was cut short, and has now been finished.");
  });

  it("about a legendary action offers it again", async () => {
    const fight = await openAgainst("dragon");
    await fight.start();
    await fight.next();
    await reloadIntoQuestion(fight);
    expect([(await fight.question()).kind, fight.turn()]).toEqual(["legendary", "cleric"]);
  });
});

describe("while the GM looks elsewhere", () => {
  /** Views another level of the scene, and returns the way back. */
  async function viewAttic({ table: { gm } }: Fight) {
    for (const token of gm.canvas.scene.tokens) await token.update({ level: gm.canvas.level.id });
    const level = vi.spyOn(gm.canvas, "level", "get").mockReturnValue({ id: "attic" });
    gm.canvas.view(gm.canvas.scene);
    return () => {
      level.mockRestore();
      gm.canvas.view(gm.canvas.scene);
    };
  }

  it("at another level, Autopilot waits and says why, and suggests the turn on return", async () => {
    const fight = await openDuel({ habits: { generation: 14 }, set: { mode: "autopilot", endTurn: true } });
    const back = await viewAttic(fight);
    await fight.start();
    expect([fight.turn(), fight.notices()]).toEqual(["thug", [expect.stringMatching(/Thug has the turn on a level/)]]);
    back();
    await fight.rest();
    expect([fight.shown().suggestion?.id, fight.rolls("attack")]).toEqual([idOf("thug"), []]);
  });

  it("at another level, effects still end", async () => {
    const fight = await openDuel({ habits: { generation: 14 } }, { effects: [daze()] });
    await fight.start();
    await viewAttic(fight);
    await fight.next();
    expect(effectsOn(fight, "thug")).toEqual([]);
  });

  it("than at the one combatant upstairs, its effects still end", async () => {
    const fight = await openDuel({ habits: { generation: 14 } }, { effects: [daze()] });
    await fight.table.token("thug").update({ level: "attic" });
    await fight.start();
    await fight.next();
    expect(effectsOn(fight, "thug")).toEqual([]);
  });

  /** The thug has put an effect on the fighter, who has since gone upstairs. */
  async function openTwoFloors(ending: object) {
    const tokens = [
      { id: "thug", actor: thug(), at: [1, 1] },
      { id: "fighter", actor: "fighter", at: [2, 1], effects: [daze("Daze", ending)] },
      { id: "cleric", actor: "cleric", at: [5, 5] },
    ] as const;
    const fight = await openFight({ tokens, habits: { generation: 14 } });
    const { level } = fight.table.gm.canvas;
    for (const { id } of tokens) await fight.table.token(id).update({ level: id === "fighter" ? "attic" : level.id });
    await fight.start();
    return fight;
  }

  it.each([
    [Until.turn("source", "start", 2), [1, 1, 0]],
    [Until.turn("source", "end", 2), [1, 1, 1, 0]],
    [{ kind: "sourceFalls" }, [1, 1, 1, 1]],
  ])("than at its bearer, an effect until %j goes by its source on the other level", async (ending, expected) => {
    const fight = await openTwoFloors(ending);
    const left: number[] = [];
    while (left.length < expected.length) {
      await fight.next();
      left.push(effectsOn(fight, "fighter").length);
    }
    expect(left).toEqual(expected);
  });

  it("than at a hidden bystander upstairs, its effects end with the round", async () => {
    const fight = await openTwoFloors(Until.turn("bearer", "end"));
    await fight.table.combat().combatants.get("fighter")!.delete();
    await fight.table.token("fighter").update({ hidden: true });
    await fight.next();
    expect(effectsOn(fight, "fighter")).toEqual(["Daze"]);
    await fight.next();
    expect(effectsOn(fight, "fighter")).toEqual([]);
  });

  it("than at a move by hand, that still provokes", async () => {
    const fight = await openDuel({ habits: { generation: 14 } });
    await fight.start();
    await fight.next();
    await viewAttic(fight);
    await fight.drag("gm", "fighter", [[4, 1]]);
    expect(fight.say((await fight.question()).title)).toBe("Reaction of Thug");
  });

  it("a legendary action that cannot be played is named", async () => {
    const fight = await openAgainst("dragon");
    await fight.start();
    fight.table.gm.canvas.view(null);
    await fight.next();
    expect(fight.notices()).toEqual([expect.stringMatching(/has missed a legendary or lair action/)]);
  });
});

describe("a command that cannot be carried out", () => {
  it("while the self-check runs is refused", async () => {
    const fight = await openDuel();
    await fight.start();
    const { offer } = fight.shown();
    // The check goes no farther than making its actor.
    const { implementation } = fight.table.gm.globals.Actor;
    const stalled = vi.spyOn(implementation, "create").mockReturnValue(new Promise(() => undefined));
    void fight.as("gm", ({ commands }) => commands.selfCheck());
    await fight.press("runAll", "gm", offer);
    stalled.mockRestore();
    expect([fight.rolls("attack"), fight.notices()]).toEqual([[], [expect.stringMatching(/self-check is running/)]]);
  });

  it("as Stop by the second GM says who can", async () => {
    const fight = await openDuel({ users: ["gm", "gm2"] });
    await fight.start();
    fight.as("gm2", ({ commands }) => commands.stop());
    await fight.rest();
    expect(fight.notices("gm2")).toEqual([expect.stringMatching(/Only the active GM/)]);
  });

  it("as a Skip that the host refuses leaves nothing to undo", async () => {
    const fight = await openDuel();
    await fight.start();
    vi.spyOn(fight.table.combat(), "nextTurn").mockResolvedValueOnce(fight.table.combat());
    await fight.press("skipTurn");
    expect([fight.turn(), fight.canUndo()]).toEqual(["thug", false]);
  });
});

it("the end of a fight ends the other effects when one cannot be deleted", async () => {
  const errors = vi.spyOn(console, "error").mockImplementation(() => undefined);
  const fight = await openDuel({}, { effects: [daze(), daze("Dread")] });
  await fight.start();
  vi.spyOn(fight.actor("thug").effects.contents[0], "delete").mockRejectedValue(new Error("No connection"));
  await fight.table.combat().delete();
  await expect.poll(() => effectsOn(fight, "thug")).toEqual(["Daze"]);
  errors.mockRestore();
});

it("two forecasts on the main thread keep their own figures", async () => {
  const fight = await openDuel({ set: { hover: "off" } });
  InlineWorker.refuses = "all";
  await fight.start();
  const state = await fight.state();
  const { WorkerLine } = await import("../../src/foundry/worker/line.js");
  const [first, second] = [new WorkerLine(), new WorkerLine()];
  const play = (line, restart: boolean) => line.ask("other", "forecast", state, { restart, fights: 1, seed: 1 });
  await play(first, true);
  await play(first, false);
  await play(second, true);
  expect([first.thread, (await play(first, false)).fights]).toEqual(["main", 3]);
});
