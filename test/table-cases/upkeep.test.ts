import { describe, expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { effectFlag } from "../../src/dnd5e/perform/effects/effect-flag.js";
import { type Fight, type FightSpec, idOf, openFight, thug } from "./support.js";
import { Save, Until } from "../../src/engine/model/build.js";

const USERS = ["gm", "player"];
const effectsOn = (fight: Fight, id: string) => fight.actor(id).effects.map(({ name }) => name);

/** As the module stores what it has applied. */
const applied = (name: string, sourceId: string, ends: object, more = {}) => ({
  _id: name.padEnd(16, "0"),
  name,
  flags: effectFlag({ id: name.toLowerCase(), name, sourceId: idOf(sourceId), ends, ...more }),
});

describe("what the module applies, it ends", () => {
  it("a hero's Shield, at the start of the hero's turn", async () => {
    const fight = await openFight({
      set: { mode: "autopilot" },
      users: USERS,
      tokens: [
        { id: "thug", actor: thug(), at: [1, 1] },
        { id: "wizard", actor: "wizard", at: [2, 1], owner: "player" },
      ],
    });
    fight.table.dice.script(9);
    await fight.start();
    await fight.answer("player", /^Shield$/);
    const ac = () => fight.actor("wizard").system.attributes.ac.value;
    expect(ac()).toBe(17);
    await fight.next();
    expect([ac(), effectsOn(fight, "wizard")]).toEqual([12, []]);
  });

  const withHero = (hero: object) =>
    openFight({
      tokens: [
        { id: "fighter", actor: "fighter", at: [2, 1], ...hero },
        { id: "thug", actor: thug(), at: [1, 1] },
      ],
    });

  it("an effect that lasts until its bearer attacks, is attacked or is hurt, when a person does that", async () => {
    const effects = ["attacks", "attacked", "damaged"].map((event) => applied(event, "thug", [Until.after(event)]));
    const fight = await withHero({ effects });
    const swing = async (by: string, weapon: string, at: string) => {
      const { activity } = await fight.use("gm", by, weapon, [at]);
      await activity.rollAttack({}, { configure: false }, {});
      await fight.rest();
    };
    await fight.start();
    await swing("fighter", "Longsword", "thug");
    expect(effectsOn(fight, "fighter")).toEqual(["attacked", "damaged"]);
    await swing("thug", "Club", "fighter");
    expect(effectsOn(fight, "fighter")).toEqual(["damaged"]);
    await fight.actor("fighter").update({ "system.attributes.hp.value": 40 });
    await fight.rest();
    expect(effectsOn(fight, "fighter")).toEqual([]);
  });

  it("a fallen hero's unconsciousness, when a person heals the hero", async () => {
    const fight = await openFight({
      set: { mode: "autopilot" },
      tokens: [
        { id: "thug", actor: thug(), at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [2, 1], hp: 1 },
      ],
    });
    fight.table.dice.script(18, 1);
    await fight.start();
    expect(fight.actor("fighter").statuses).toContain("unconscious");
    await fight.actor("fighter").update({ "system.attributes.hp.value": 30 });
    await fight.rest();
    expect([...fight.actor("fighter").statuses]).toEqual(["prone"]);
  });

  it("an effect on a creature that has left the tracker, with the round", async () => {
    const daze = applied("Daze", "thug", [Until.turn("bearer", "end")]);
    const fight = await openFight({
      tokens: [
        { id: "fighter", actor: "fighter", at: [2, 1] },
        { id: "thug", actor: thug(), at: [1, 1] },
        { id: "cleric", actor: "cleric", at: [9, 9], effects: [daze] },
      ],
    });
    await fight.table.combat().combatants.get("cleric")!.delete();
    await fight.start();
    await fight.next();
    expect(effectsOn(fight, "cleric")).toEqual(["Daze"]);
    await fight.next();
    expect(effectsOn(fight, "cleric")).toEqual([]);
  });
});

describe("every turn that passes gets its upkeep", () => {
  const effects = [
    applied("Daze", "thug", [Until.turn("source", "start")]),
    applied("Grip", "thug", [Until.save(Save.against("wis", 10))]),
  ];
  /** It is the fighter's turn, and the thug has spent its reaction on the fighter. */
  async function open() {
    const fight = await openFight({
      tokens: [
        { id: "fighter", actor: "fighter", at: [2, 1], effects },
        { id: "thug", actor: thug(), at: [1, 1] },
        { id: "cleric", actor: "cleric", at: [9, 9] },
      ],
    });
    await fight.start();
    fight.table.dice.script(1);
    await fight.drag("gm", "fighter", [[5, 1]]);
    await fight.answer("gm", "Club");
    return fight;
  }
  const outcome = async (fight: Fight) => ({
    effects: effectsOn(fight, "fighter"),
    saves: fight.rolls("save").length,
    reactionUsed: (await fight.state()).combatants[1]!.reactionUsed,
  });

  it("while the GM views another scene", async () => {
    const fight = await open();
    expect(await outcome(fight)).toEqual({ effects: ["Daze", "Grip"], saves: 0, reactionUsed: true });
    fight.table.gm.canvas.view(null);
    fight.table.dice.script(15);
    for (let turns = 0; turns < 2; turns++) await fight.next();
    expect(await outcome(fight)).toEqual({ effects: [], saves: 1, reactionUsed: false });
  });

  it("when the tracker jumps two rounds", async () => {
    const fight = await open();
    fight.table.dice.script(2, 15);
    await fight.table.combat().update({ round: 3, turn: 0 });
    await fight.rest();
    expect(await outcome(fight)).toEqual({ effects: [], saves: 2, reactionUsed: false });
  });

  it("but only in the last twenty rounds of a longer jump", async () => {
    const fight = await open();
    fight.table.dice.script(...Array(30).fill(2));
    await fight.table.combat().update({ round: 60, turn: 0 });
    await fight.rest();
    expect([fight.rolls("save").length, fight.notices().join()]).toEqual([
      21,
      expect.stringMatching(/more than 20 rounds/),
    ]);
  });
});

describe("Autopilot", () => {
  const duel: FightSpec["tokens"] = [
    { id: "thug", actor: thug({ entries: [melee("Club", 5, ["1d6 + 2", "bludgeoning"])] }), at: [1, 1] },
    { id: "fighter", actor: "fighter", at: [2, 1] },
  ];
  const flagged = (flags: object) => ({ "npc-tactician": flags });

  it("only suggests the first turn when the fight is begun a second time", async () => {
    const fight = await openFight({ tokens: duel, set: { mode: "autopilot" } });
    await fight.start();
    await fight.table.combat().previousTurn();
    await fight.rest();
    await fight.start();
    expect([fight.rolls("attack").length, fight.shown().suggestion!.budget.actions]).toEqual([1, 0]);
    expect(fight.notices().join()).toMatch(/has had this turn before/);
  });

  it.each([
    [{ flags: flagged({ tactics: { version: 1, mode: "off" } }) }, /stopped at Thug, whose mode is Off/],
    [{ hidden: true }, /stopped at Thug, which is hidden or neutral/],
  ])("says why Run NPCs halts at %o", async (second, why) => {
    const fight = await openFight({
      tokens: [duel[0]!, { id: "second", actor: thug(), at: [3, 1], ...second }, duel[1]!],
    });
    await fight.start();
    await fight.press("runUntilPlayer");
    expect([fight.turn(), fight.notices()]).toEqual(["second", [expect.stringMatching(why)]]);
  });

  const record = (fields: object) => ({
    version: 1,
    json: JSON.stringify({ round: 1, begun: [], started: true, budgets: [], ledgers: {}, ...fields }),
  });
  it.each([
    ["combat", { record: { version: 2, steps: [] } }, /newer version/],
    ["combat", { record: { version: 1, json: "{" } }, /damaged/],
    ["combat", { record: "text" }, /damaged/],
    ["combat", { record: record({ budgets: [{ turn: "1:thug", left: {} }] }) }, /damaged/],
    ["combat", { record: record({ ledgers: { [idOf("thug")]: { marks: 5 } } }) }, /damaged/],
    ["combat", { tactics: { version: 2, mode: "off" } }, /newer version/],
    ["token", { tactics: { version: 2, mode: "off" } }, /newer version/],
    ["token", { tactics: { version: 1, mode: "asleep" } }, /cannot be read/],
    ["actor", { corrections: { version: 2 } }, /newer version/],
    ["user", { charge: { version: 2 } }, /newer version/],
  ])("leaves a flag alone that it cannot read, and only suggests: %s %j", async (holder, flags, why) => {
    const fight = await openFight({ tokens: duel, set: { mode: "autopilot" } });
    const { table } = fight;
    const document = {
      combat: table.combat(),
      token: table.token("thug"),
      actor: fight.actor("thug"),
      user: table.gm.user,
    }[holder]!;
    // What the module has read before must not hide the change.
    await fight.state();
    await table.settle();
    await document.update({ flags: flagged(flags) });
    const [name] = Object.keys(flags);
    const stored = structuredClone(document.getFlag("npc-tactician", name));
    await fight.start();
    expect([fight.rolls("attack"), fight.notices()]).toEqual([[], [expect.stringMatching(why)]]);
    await fight.press("runAll");
    expect([fight.rolls("attack").length, document.getFlag("npc-tactician", name)]).toEqual([1, stored]);
  });

  it("does not let a choice in the tracker overwrite a newer version's", async () => {
    const fight = await openFight({ tokens: [{ ...duel[0]!, flags: flagged({ tactics: { version: 2 } }) }] });
    const set = fight.as("gm", ({ flags }) => flags.setTactics(fight.table.token("thug") as never, { mode: "off" }));
    await expect(set).rejects.toThrow("notOverwritten");
  });
});
