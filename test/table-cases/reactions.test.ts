import { describe, expect, it } from "vitest";
import { HEROES } from "../../sandbox/bestiary/heroes.js";
import { prepareActor } from "../../sandbox/bestiary/prepare-actor.js";
import { SPELLS } from "../../sandbox/bestiary/spells.js";
import { creature, type Fight, type FightSpec, openFight, thug } from "./support.js";
import { altering } from "../support/creatures.js";

const USERS = ["gm", "player"];
const AUTOPILOT = { mode: "autopilot" };
/** Shorter than the settings window allows. */
const BRIEF = { promptSeconds: 0.3 };

describe("an NPC attacks a player's character", () => {
  it("asks about a reaction before the roll, and about Shield before the damage, revealing no number or name", async () => {
    const flare = {
      name: "Warding Flare",
      cost: "reaction",
      uses: 3,
      text: "When a creature that you can see attacks you, you can use your reaction to impose disadvantage on the attack roll.",
    } as const;
    const actor = prepareActor({ ...HEROES.wizard, entries: [flare, SPELLS.shield] }, "2014");
    const fight = await openFight({
      set: AUTOPILOT,
      users: USERS,
      tokens: [
        { id: "thug", name: "Disguised Prince", actor: thug(), at: [1, 1] },
        { id: "wizard", actor, at: [2, 1], owner: "player" },
      ],
    });
    const reaction = { when: { event: "targeted" }, impacts: [altering({ kind: "disadvantage" })] };
    const read = ({ id, name }: { id: string; name: string }) => ({
      actions: [{ key: id, id, name, cost: "reaction", targeting: { type: "self" }, ...reaction }],
    });
    fight.api().registerTrait({ ids: ["warding-flare"], read });
    fight.table.dice.script(9);
    await fight.start();
    expect((await fight.question("player")).options.map(({ label }) => fight.say(label))).toEqual([
      "Warding Flare",
      "Decline",
    ]);
    expect([fight.rolls("attack"), fight.shown().activity]).toEqual([[], "waiting"]);
    await fight.answer("player", "Decline");

    const { title, text, advice, plan } = await fight.question("player");
    expect([fight.rolls("attack").length, fight.rolls("damage").length]).toEqual([1, 0]);
    expect([advice, plan]).toEqual([undefined, undefined]);
    expect(JSON.stringify([title, text])).not.toMatch(/Prince|\d\d/);
    await fight.answer("player", /^Shield$/);
    expect([fight.hp("wizard"), fight.rolls("damage")]).toEqual([27, []]);
  });

  const shieldCase = (more: Partial<FightSpec> = {}): FightSpec => ({
    set: AUTOPILOT,
    users: USERS,
    tokens: [
      { id: "thug", actor: thug(), at: [1, 1] },
      { id: "wizard", actor: "wizard", at: [2, 1], owner: "player" },
    ],
    ...more,
  });

  it("takes an answer that was not on offer as none, and asks the GM", async () => {
    const fight = await openFight(shieldCase());
    fight.table.clients.player!.config.queries["npc-tactician.choose"] = async () => "fireball";
    fight.table.dice.script(9, 1);
    await fight.start();
    await fight.answer("gm", "Decline");
    expect([fight.hp("wizard"), fight.actor("wizard").system.spells.spell3.value]).toEqual([24, 2]);
  });

  it("answers no query on a GM's client, and lets no player steer", async () => {
    const fight = await openFight(shieldCase({ set: {} }));
    await fight.start();
    const roll = { id: "Scene.scene.Token.thug", ability: "dex", mode: "normal" };
    const asked = fight.as("player", (_, { users }) =>
      users.get("gm")!.query("npc-tactician.roll", { seconds: 5, roll }),
    );
    expect(await asked).toBeNull();
    await fight.press("runAll", "player");
    await fight.press("runUntilPlayer", "player");
    await expect(fight.as("player", () => fight.api("player").planTurn(fight.table.token("thug")))).rejects.toThrow(
      "Only a GM",
    );
    expect([fight.table.dice.log, fight.shown("player").suggestion]).toEqual([[], undefined]);
  });
});

describe("a player's character must save", () => {
  const spit = {
    name: "Spit",
    cost: "action",
    range: 30,
    targets: 1,
    save: { ability: "dex", dc: 13, damage: ["2d6", "acid"], onSave: "none" },
  } as const;
  const open = (more: Partial<FightSpec> = {}) =>
    openFight({
      users: USERS,
      tokens: [
        { id: "toad", actor: creature({ speeds: { walk: 0 }, entries: [spit] }), at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [5, 1], owner: "player" },
      ],
      ...more,
      set: { ...AUTOPILOT, ...more.set },
    });
  const rollers = (fight: Fight) => fight.rolls("save").map(({ author }) => author.id);

  it("is rolled by its owner, who is not told the DC", async () => {
    const fight = await open();
    fight.table.dice.script(3, 3, 3);
    await fight.start();
    expect(fight.say((await fight.question("player")).text)).toBe("Fighter must make a Dexterity saving throw.");
    await fight.answer("player", "Roll");
    expect([rollers(fight), fight.hp("fighter")]).toEqual([["player"], 38]);
    expect(fight.rolls("save")[0].rolls[0].options.target).toBeUndefined();
  });

  it("may be rolled from the sheet instead, which closes the question", async () => {
    const fight = await open();
    fight.table.dice.script(3, 3, 19);
    await fight.start();
    await fight.question("player");
    await fight.as("player", () =>
      fight.actor("fighter", "player").rollSavingThrow({ ability: "dex" }, { configure: false }, {}),
    );
    await expect.poll(() => fight.whispers()).toHaveLength(1);
    expect([rollers(fight), fight.shown("player").prompts]).toEqual([["player"], []]);
  });

  it.each(["offline", "rejected", "unanswered", "lying"])("falls to the GM when the owner is %s", async (trouble) => {
    const fight = await open({
      habits: { queries: trouble === "rejected" ? "rejected" : "answered" },
      set: trouble === "unanswered" ? BRIEF : {},
    });
    if (trouble === "offline") fight.table.disconnect("player");
    if (trouble === "lying")
      fight.table.clients.player!.config.queries["npc-tactician.roll"] = async () => ({ total: 30 });
    fight.table.dice.script(3, 3, 3);
    await fight.table.settle();
    await fight.start();
    await fight.answer("gm", "Roll");
    expect([rollers(fight), fight.hp("fighter")]).toEqual([["gm"], 38]);
  });
});

describe("between turns", () => {
  const tokens = [
    { id: "fighter", actor: "fighter", at: [3, 5] },
    { id: "rogue", actor: "fighter", at: [3, 6] },
    { id: "dragon", actor: "dragon", at: [4, 5] },
  ] as const;

  it("offers a legendary action with its plan, once, also after going back a turn", async () => {
    const fight = await openFight({ tokens });
    await fight.start();
    expect(fight.shown().prompts).toEqual([]);
    await fight.next();
    expect((await fight.question()).plan!.chosen.steps).toMatchObject([{ id: "tail-swipe", cost: "legendary" }]);
    await fight.answer("gm", "Use");
    await fight.table.combat().previousTurn();
    await fight.rest();
    await fight.next();
    expect([
      fight.rolls("attack").length,
      fight.actor("dragon").system.resources.legact.value,
      fight.shown().prompts,
    ]).toEqual([1, 1, []]);
  });

  it("takes a lair action once the count has passed 20", async () => {
    const quake = {
      name: "Quake",
      cost: "lair" as never,
      range: 120,
      targets: 1,
      save: { ability: "dex", dc: 30, damage: ["2d6", "bludgeoning"], onSave: "none" },
    } as const;
    const fight = await openFight({
      set: AUTOPILOT,
      tokens: [
        tokens[0],
        tokens[1],
        { id: "third", actor: "fighter", at: [3, 7] },
        { id: "lord", actor: creature({ entries: [quake] }), at: [9, 5] },
      ],
    });
    await fight.actor("lord").update({ "system.resources.lair": { value: true, initiative: 20 } });
    await fight.start();
    await fight.next();
    expect(fight.rolls("save")).toHaveLength(0);
    await fight.next();
    expect(fight.rolls("save")).toHaveLength(1);
    await fight.next();
    expect(fight.rolls("save")).toHaveLength(1);
  });
});
