import { describe, expect, it } from "vitest";
import { HEROES } from "../../sandbox/bestiary/heroes.js";
import { prepareActor } from "../../sandbox/bestiary/prepare-actor.js";
import { SPELLS } from "../../sandbox/bestiary/spells.js";
import { readMessage } from "../../src/dnd5e/perform/messages.js";
import { creature, type Fight, type FightSpec, openFight, thug } from "./support.js";

const USERS = ["gm", "player"];
const AUTOPILOT = { mode: "autopilot" };
/** Shorter than the settings window allows. */
const BRIEF = { promptSeconds: 0.3 };

const heroFirst = (set = {}): FightSpec => ({
  set,
  users: USERS,
  tokens: [
    { id: "fighter", actor: "fighter", at: [1, 5], owner: "player" },
    { id: "thug", actor: thug(), at: [5, 5] },
  ],
});

describe("a player moves by hand", () => {
  it("prompts the GM once, only on leaving, with advice and a countdown", async () => {
    const fight = await openFight(heroFirst());
    await fight.start();
    await fight.drag("player", "fighter", [[4, 5]]);
    await fight.drag("player", "fighter", [
      [4, 4],
      [6, 4],
      [6, 5],
    ]);
    expect(fight.shown().prompts).toEqual([]);
    await fight.drag("player", "fighter", [
      [7, 5],
      [9, 5],
    ]);
    const { advice, deadline, text } = await fight.question();
    expect([fight.say(text), deadline > Date.now(), fight.say(advice!.reason).length > 0]).toEqual([
      "Fighter is leaving its reach.",
      true,
      true,
    ]);
    fight.table.dice.script(18, 4);
    await fight.answer("gm", "Club");
    expect([fight.hp("fighter"), fight.shown().prompts, fight.shown("player").prompts]).toEqual([38, [], []]);
  });

  it("allows one reaction a round, which comes back at the start of the creature's turn", async () => {
    const fight = await openFight(heroFirst(AUTOPILOT));
    await fight.start();
    await fight.drag("player", "fighter", [
      [4, 5],
      [2, 5],
    ]);
    await fight.drag("player", "fighter", [
      [4, 5],
      [2, 5],
    ]);
    expect(fight.rolls("attack")).toHaveLength(1);
    await fight.next();
    expect((await fight.state()).combatants[1]!.reactionUsed).toBe(false);
  });

  it("is not provoked by a teleport, by Disengage, or by being moved on another's turn", async () => {
    const fight = await openFight(heroFirst());
    await fight.start();
    await fight.drag("player", "fighter", [[4, 5]]);
    await fight.drag("player", "fighter", [[1, 5]], "blink");
    await fight.drag("player", "fighter", [[4, 5]]);
    const [effect] = await fight.actor("fighter").createEmbeddedDocuments("ActiveEffect", [{ name: "Disengage" }]);
    await fight.drag("player", "fighter", [
      [1, 5],
      [4, 5],
    ]);
    await effect.delete();
    await fight.next();
    await fight.drag("gm", "fighter", [[1, 5]]);
    expect([fight.shown().prompts, fight.whispers()]).toEqual([[], []]);
  });

  it("declines for a GM who does not answer, says so, and leaves nothing to undo", async () => {
    const fight = await openFight(heroFirst(BRIEF));
    await fight.start();
    await fight.drag("player", "fighter", [
      [4, 5],
      [2, 5],
    ]);
    await expect.poll(() => fight.whispers().join()).toMatch(/Not answered, so declined: Reaction of Thug/);
    expect([fight.rolls("attack"), fight.canUndo()]).toEqual([[], false]);
  });
});

describe("a player attacks or casts by hand", () => {
  const SHAPES = [{}, { generation: 14, systemVersion: "6.0.0" }] as const;
  const chatOf = (fight: Fight) =>
    fight.table.clients
      .player!.collection("ChatMessage")
      .filter(({ visible }) => visible)
      .map(({ content }) => content);

  async function swingAtMage(die: number, more: Partial<FightSpec> = {}) {
    const fight = await openFight({
      ...heroFirst(),
      tokens: [heroFirst().tokens[0]!, { id: "mage", actor: "mage", at: [2, 5] }],
      ...more,
    });
    await fight.start();
    const { activity } = await fight.use("player", "fighter", "Longsword", ["mage"]);
    const swing = async (natural: number) => {
      fight.table.dice.script(natural);
      await fight.as("player", () => activity.rollAttack({}, { configure: false }, {}));
      await fight.rest();
    };
    await swing(die);
    const cardAcs = () => fight.rolls("attack").map((roll) => readMessage(roll)!.targets[0]!.ac);
    return { fight, swing, cardAcs };
  }

  it.each(SHAPES)("casts Shield after the roll, and the card and the table see a miss, on %o", async (habits) => {
    const { fight, swing, cardAcs } = await swingAtMage(7, { habits });
    expect(fight.say((await fight.question()).text)).toBe("Fighter hits Mage, with 14 against AC 12.");
    await fight.answer("gm", /^Shield$/);
    expect(fight.notices()).toEqual(["Fighter now misses Mage, with 14 against AC 17: apply no damage."]);
    const { system } = fight.actor("mage");
    expect([system.spells.spell1.value, system.attributes.ac.value, cardAcs()]).toEqual([3, 17, [17]]);
    expect(chatOf(fight).at(-1)).toBe("<p>The attack misses after all.</p>");
    await swing(7);
    expect([cardAcs(), fight.shown().prompts]).toEqual([[17, 17], []]);

    await fight.press("undoStep");
    expect([fight.actor("mage").system.spells.spell1.value, cardAcs()[0]]).toEqual([4, 12]);
    expect(chatOf(fight).join()).not.toMatch(/misses/);
  });

  it("hears a player's roll that arrives while the module is writing", async () => {
    const { fight, swing } = await swingAtMage(2);
    await fight.as("gm", ({ followed }) => followed()!.authorship.write("anyone", () => swing(7)));
    expect(fight.shown().prompts).toHaveLength(1);
  });

  it("says so when the attack hits in spite of a Shield", async () => {
    const { fight } = await swingAtMage(15);
    await fight.answer("gm", /^Shield$/);
    expect(fight.notices()).toEqual(["Fighter still hits Mage, with 22 against AC 17."]);
  });

  it("counts a Shield that dnd5e leaves out of a flat AC", async () => {
    const { fight, swing, cardAcs } = await swingAtMage(2);
    await fight.actor("mage").update({ "system.attributes.ac.calc": "flat" });
    await swing(7);
    await fight.answer("gm", /^Shield$/);
    await swing(8);
    expect([cardAcs(), fight.notices().at(-1)]).toEqual([[12, 17, 17], expect.stringContaining("15 against AC 17")]);
  });

  async function castAtMage(spell: object, rules: "2014" | "2024", targets: string[], set = {}) {
    const actor = prepareActor({ ...HEROES.wizard, entries: [spell] }, rules);
    const fight = await openFight({
      rules,
      set,
      users: USERS,
      tokens: [
        { id: "wizard", actor, at: [1, 5], owner: "player" },
        { id: "mage", actor: "mage", at: [9, 5] },
      ],
    });
    await fight.start();
    fight.table.dice.script(1);
    const { card } = await fight.use("player", "wizard", spell.name, targets);
    await fight.rest();
    return { fight, card };
  }

  it.each([
    ["2014", 1],
    ["2024", 2],
  ] as const)(
    "counters a spell that is not played, ends its concentration, and in %s leaves %d slots",
    async (rules, slots) => {
      const charm = {
        name: "Strange Charm",
        spell: { level: 3, concentration: true, rounds: 10 },
        cost: "action",
        range: 60,
      };
      const { fight, card } = await castAtMage(charm, rules, []);
      expect(fight.actor("wizard").concentration.effects.size).toBe(1);
      await fight.answer("gm", "Counterspell");
      if (rules === "2024") await fight.answer("player", "Roll");
      expect(fight.notices()).toEqual(["Strange Charm by Wizard is countered: do not apply it."]);
      const { concentration, system } = fight.actor("wizard");
      expect([concentration.effects.size, system.spells.spell3.value]).toEqual([0, slots]);
      expect([card.flags["npc-tactician"].countered, chatOf(fight).at(-1)]).toEqual([
        true,
        expect.stringMatching(/countered/),
      ]);
    },
  );

  it("counters a Fireball on Autopilot, though the player has targeted nobody", async () => {
    const { fight } = await castAtMage(SPELLS.fireball, "2014", [], AUTOPILOT);
    expect(fight.notices()).toEqual(["Fireball by Wizard is countered: do not apply it."]);
  });

  it("adds a Burst of Ingenuity to a check that the GM rolled against a DC", async () => {
    const burst = {
      name: "Burst of Ingenuity",
      cost: "reaction",
      text: "Within 30 feet, it adds 2 to the roll.",
    } as const;
    const fight = await openFight({
      ...heroFirst(AUTOPILOT),
      tokens: [...heroFirst().tokens, { id: "sphinx", actor: creature({ entries: [burst] }), at: [7, 5] }],
    });
    await fight.start();
    fight.table.dice.script(11);
    await fight.actor("thug").rollSkill({ skill: "ath", target: 13 }, { configure: false }, {});
    await fight.rest();
    expect(fight.notices()).toEqual(["A reaction turns the roll of Thug into a success."]);
  });

  it("marks a monster dead when a person takes its last hit points", async () => {
    const fight = await openFight(heroFirst());
    await fight.start();
    await fight.actor("thug").applyDamage([{ value: 30, type: "slashing" }]);
    await fight.rest();
    expect(fight.actor("thug").statuses.has("dead")).toBe(true);
  });

  it.each(["a person", "an NPC"])("gives a zombie its Undead Fortitude when %s drops it", async (attacker) => {
    const zombie = creature({
      entries: [
        {
          name: "Undead Fortitude",
          text: "If damage reduces it to 0 hit points, it makes a Constitution saving throw with a DC of 5 plus the damage taken, unless the damage is radiant or from a critical hit. On a success, it drops to 1 hit point instead.",
        },
      ],
    });
    const fight = await openFight({
      tokens: [
        { id: "guard", actor: thug(), at: [1, 1], side: "party" },
        { id: "zombie", actor: zombie, at: [2, 1], hp: 2 },
      ],
    });
    await fight.start();
    fight.table.dice.script(18, 1, 18);
    if (attacker === "an NPC") await fight.press("runNextStep");
    else await fight.actor("zombie").applyDamage([{ value: 3, type: "slashing" }]);
    await fight.rest();
    expect([fight.hp("zombie"), fight.rolls("save").length]).toEqual([1, 1]);
  });

  it("offers Legendary Resistance for a save that the GM rolled from the card", async () => {
    const fight = await openFight({
      users: USERS,
      tokens: [
        { id: "wizard", actor: "wizard", at: [1, 5], owner: "player" },
        { id: "dragon", actor: "dragon", at: [12, 5] },
      ],
    });
    await fight.start();
    const { card } = await fight.use("player", "wizard", "Fireball", ["dragon"]);
    fight.table.dice.script(2);
    const data = { flags: { dnd5e: { originatingMessage: card.id } } };
    await fight.actor("dragon").rollSavingThrow({ ability: "dex", target: 15 }, { configure: false }, { data });
    await fight.answer("gm", "Succeed");
    expect(fight.actor("dragon").system.resources.legres.value).toBe(0);
    expect(fight.rolls("save")[0].flags.dnd5e.roll.forceSuccess).toBe(true);
  });
});
