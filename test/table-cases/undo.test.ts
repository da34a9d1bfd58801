import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Fight, openFight, thug } from "./support.js";

async function tableOf(fight: Fight) {
  const { combatants, round } = await fight.state();
  const creatures = combatants.map((creature) => ({ ...creature, lastSeenAt: undefined, marks: creature.marks ?? [] }));
  const rolls = ["attack", "damage", "save"].flatMap(fight.rolls).length;
  return { creatures, rolls, round, turn: fight.turn(), budget: fight.shown().suggestion?.budget };
}

async function declineAll(fight: Fight) {
  while (fight.shown().prompts.length > 0) await fight.answer("gm", "Decline");
}

describe("undo", () => {
  it("makes the table what it was, after any turn", async () => {
    const cell = fc.tuple(fc.integer({ min: 3, max: 9 }), fc.integer({ min: 3, max: 9 }));
    const monsters = fc.constantFrom("goblin", "wolf", "ogre", "mage", "dragon");
    const property = fc.asyncProperty(
      monsters,
      cell,
      fc.integer({ min: 1, max: 38 }),
      fc.nat(),
      fc.boolean(),
      async (actor, at, hp, seed, endTurn) => {
        const fight = await openFight({
          seed,
          set: { endTurn },
          tokens: [
            { id: "monster", actor, at: [0, 0] },
            { id: "cleric", actor: "cleric", at, hp },
            { id: "fighter", actor: "fighter", at: [2, 2] },
          ],
        });
        await fight.start();
        const before = await tableOf(fight);
        await fight.press("runAll");
        await declineAll(fight);
        expect(await tableOf(fight)).not.toEqual(before);
        await fight.press("undoTurn");
        expect(await tableOf(fight)).toEqual(before);
        expect(fight.notices()).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 8, endOnFailure: true });
  });

  const tokens = [
    { id: "thug", actor: thug(), at: [1, 1] },
    { id: "fighter", actor: "fighter", at: [6, 1] },
  ] as const;

  it("takes back one step with the tracker, and lets the turn be finished again", async () => {
    const fight = await openFight({ set: { mode: "autopilot", endTurn: true }, tokens });
    fight.table.dice.script(18, 1, 18, 6);
    await fight.start();
    await fight.press("undoStep");
    expect([fight.turn(), fight.hp("fighter"), fight.cell("thug")[0]]).toEqual(["thug", 44, 5]);
    await fight.press("runAll");
    expect([fight.turn(), fight.hp("fighter")]).toEqual(["fighter", 36]);
  });

  it("keeps what someone has changed since, and says so", async () => {
    const fight = await openFight({ tokens });
    fight.table.dice.script(18, 1);
    await fight.start();
    await fight.press("runAll");
    await fight.drag("gm", "thug", [[12, 12]], "displace");
    await fight.press("undoTurn");
    expect([fight.cell("thug"), fight.hp("fighter")]).toEqual([[12, 12], 44]);
    expect(fight.notices().join()).toMatch(/the position of Thug/);
  });

  it("does not reach back past a player's finished turn", async () => {
    const fight = await openFight({ set: { endTurn: true }, tokens });
    await fight.start();
    await fight.press("runAll");
    await fight.next();
    expect(fight.canUndo()).toBe(false);
  });

  const three = [
    ...["Ada", "Bo"].map((name, row) => ({ id: name, name, actor: thug(), at: [5, row] as const })),
    tokens[1],
  ];
  const named = (fight: Fight) => Object.values(fight.shown().offer!.played!.names).map(fight.say);

  it.each(["Skip", "the tracker"])(
    "returns to a turn that was passed over with %s, and names what it takes back",
    async (how) => {
      const fight = await openFight({ set: { endTurn: true }, tokens: three });
      await fight.start();
      await fight.press("runAll");
      expect(named(fight)).toEqual(["Club by Ada", "Turn of Ada"]);
      await (how === "Skip" ? fight.press("skipTurn") : fight.next());
      expect(named(fight)).toEqual(["Skip of Bo", "Turn of Bo"]);
      await fight.press("undoStep");
      expect([fight.turn(), fight.rolls("attack").length]).toEqual(["Bo", 1]);
      expect(fight.whispers().at(-1)).toContain("Undone: Skip of Bo.");
    },
  );

  it("leaves what a player and the GM changed while the step waited on a prompt", async () => {
    const fight = await openFight({
      users: ["gm", "player"],
      tokens: [
        tokens[0],
        { id: "wizard", actor: "wizard", at: [2, 1], hp: 10, owner: "player" },
        { id: "far", actor: "goblin", at: [19, 19] },
      ],
    });
    await fight.start();
    fight.table.dice.script(9, 1);
    await fight.press("runAll");
    await fight.question("player");
    await fight.as("player", async () => {
      const wizard = fight.actor("wizard", "player");
      await wizard.update({ "system.attributes.hp.value": 20, "system.spells.spell3.value": 0 });
      await wizard.toggleStatusEffect("deafened");
    });
    await fight.actor("far").update({ "system.attributes.hp.value": 5 });
    await fight.answer("player", "Decline");
    expect(fight.hp("wizard")).toBe(17);
    await fight.press("undoTurn");
    const { system, statuses } = fight.actor("wizard");
    expect([fight.hp("wizard"), system.spells.spell3.value, [...statuses], fight.hp("far")]).toEqual([
      20,
      0,
      ["deafened"],
      5,
    ]);
    expect([fight.rolls("attack"), fight.notices()]).toEqual([[], []]);
  });

  it("keeps two encounters apart, also while one waits for an answer", async () => {
    const fight = await openFight({
      users: ["gm", "player"],
      tokens: [
        tokens[0],
        { id: "wizard", actor: "wizard", at: [2, 1], owner: "player" },
        { id: "orc", name: "Orc", actor: thug(), at: [15, 15] },
        { id: "fighter", actor: "fighter", at: [16, 15] },
      ],
    });
    const [first, second] = [fight.table.combat(), (await fight.splitOff(["orc", "fighter"]))!];
    await fight.start();
    fight.table.dice.script(9, 18, 2, 1);
    await fight.press("runAll");
    await fight.question("player");
    await fight.track(second);
    await second.startCombat();
    await expect.poll(() => fight.shown().offer?.plan?.id).toMatch(/orc/);
    expect(fight.canUndo()).toBe(false);
    await fight.press("runAll");
    await expect.poll(() => fight.hp("fighter")).toBe(40);
    await fight.answer("player", "Decline");
    expect([fight.hp("wizard"), named(fight)[1]]).toEqual([24, "Turn of Orc"]);

    await fight.track(first);
    await fight.press("undoTurn");
    expect([fight.hp("wizard"), fight.hp("fighter"), fight.rolls("attack").length]).toEqual([27, 40, 1]);
    await fight.track(second);
    await fight.press("undoTurn");
    expect([fight.hp("fighter"), fight.canUndo()]).toEqual([44, false]);
  });

  it("withdraws the notices that it makes false", async () => {
    const fight = await openFight({ set: { endTurn: true }, tokens: [tokens[0], { ...tokens[1], hp: 1 }] });
    fight.table.dice.script(18, 1);
    await fight.start();
    await fight.press("runAll");
    expect(fight.notices().join()).toMatch(/No hostile and friendly creatures are left/);
    await fight.press("undoTurn");
    expect(fight.notices()).toEqual([]);
  });

  it("turns the world's clock back with the round", async () => {
    const fight = await openFight({ set: { endTurn: true }, tokens: tokens.toReversed() });
    await fight.start();
    await fight.next();
    await fight.press("runAll");
    const { elapsed } = fight.table.combat();
    await fight.press("undoTurn");
    expect([elapsed, fight.table.combat().elapsed, fight.table.combat().round]).toEqual([6, 0, 1]);
  });

  it("reaches back ten turns", async () => {
    const fight = await openFight({ tokens: [tokens[0], { id: "guard", actor: thug(), at: [15, 15], side: "party" }] });
    await fight.start();
    for (let turns = 0; turns < 12; turns++) await fight.press("skipTurn");
    while (fight.canUndo()) await fight.press("undoTurn");
    expect([fight.table.combat().round, fight.turn()]).toEqual([2, "thug"]);
  });
});
