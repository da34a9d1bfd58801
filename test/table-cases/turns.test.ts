import { describe, expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { creature, idOf, openFight, thug } from "./support.js";

const AUTOPILOT = { mode: "autopilot" };
const duel = [
  { id: "thug", actor: thug(), at: [1, 1] },
  { id: "fighter", actor: "fighter", at: [6, 1] },
] as const;

describe("a turn at the table", () => {
  it("keeps to one Multiattack option, and turns on the second hero once the first has dropped", async () => {
    const actor = creature({
      entries: [
        {
          name: "Multiattack",
          cost: "action",
          text: "It makes three attacks: one with its bite and two with its claws. Alternatively, it makes two sword attacks.",
        },
        melee("Bite", 9, ["1d8 + 4", "piercing"]),
        melee("Claw", 9, ["1d6 + 4", "slashing"]),
        melee("Sword", 9, ["1d6 + 4", "slashing"]),
      ],
    });
    const fight = await openFight({
      set: AUTOPILOT,
      tokens: [
        { id: "beast", actor, at: [2, 2] },
        { id: "a", actor: "fighter", at: [3, 2], hp: 1 },
        { id: "b", actor: "fighter", at: [1, 2] },
      ],
    });
    fight.table.dice.script(15, 1, 15, 1, 15, 1);
    await fight.start();
    const attacks = fight.rolls("attack");
    expect(attacks.map((roll) => roll.getAssociatedItem().name).sort()).toEqual(["Bite", "Claw", "Claw"]);
    expect([fight.hp("a"), fight.hp("b")]).toEqual([0, 44 - 5 - 5]);
  });

  it("stops concentrating once only the banished are left, and can take that back", async () => {
    const banishment = {
      name: "Banishment",
      cost: "action",
      spell: { level: 4, concentration: true, rounds: 10 },
      range: 60,
      targets: 1,
      save: { ability: "cha" },
    } as const;
    const actor = thug({
      scores: [10, 10, 10, 20, 10, 10],
      speeds: { walk: 0 },
      casting: { ability: "int", level: 7, slots: [0, 0, 0, 1] },
      entries: [melee("Club", 5, ["1d6 + 2", "bludgeoning"]), banishment],
    });
    const fight = await openFight({
      tokens: [
        { id: "caster", actor, at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [2, 1] },
        { id: "rogue", actor: "rogue", at: [1, 2], hp: 30 },
      ],
    });
    const statuses = () => ["caster", "fighter"].map((id) => [...fight.actor(id).statuses].sort());
    const held = [["concentrating"], ["coverTotal", "incapacitated"]];
    await fight.start();
    await fight.as("gm", ({ commands }) => commands.askWhyNot({ actionId: "banishment", targetId: idOf("fighter") }));
    await fight.as("gm", ({ commands }) => commands.choosePlan(fight.shown().whyNot!.path!));
    fight.table.dice.script(1);
    await fight.press("runAll");
    expect(statuses()).toEqual(held);

    await fight.actor("rogue").toggleStatusEffect("dead");
    for (let turns = 0; turns < 3; turns++) await fight.next();
    expect(fight.shown().suggestion!.chosen.steps[0]).toMatchObject({ type: "action", id: "release" });
    await fight.press("runNextStep");
    expect(statuses()).toEqual([[], []]);
    expect(fight.shown().suggestion!.chosen.steps).toContainEqual(expect.objectContaining({ id: "club" }));

    await fight.press("undoStep");
    expect(statuses()).toEqual(held);
    await fight.press("runAll");
    expect([statuses()[0], fight.rolls("attack").length]).toEqual([[], 1]);
  });

  it("moves only: nothing is rolled and the tracker stays", async () => {
    const fight = await openFight({ tokens: duel });
    await fight.start();
    await fight.press("moveOnly");
    expect(fight.cell("thug")[0]).toBe(5);
    expect([fight.table.dice.log, fight.turn()]).toEqual([[], "thug"]);
    expect(fight.shown().suggestion!.chosen.steps[0]).toMatchObject({ type: "action", id: "club" });
  });

  it("runs six goblins on the board as each leaves it, and stops at the player", async () => {
    const goblins = [0, 1, 2, 3, 4, 5].map((row) => ({ id: `goblin${row}`, actor: thug(), at: [2, row + 1] as const }));
    const fight = await openFight({ tokens: [...goblins, { id: "fighter", actor: "fighter", at: [6, 3] }] });
    await fight.start();
    await fight.press("runUntilPlayer");
    expect([fight.turn(), fight.table.combat().round, fight.shown().untilPlayer]).toEqual(["fighter", 1, false]);
    expect(new Set([...goblins.map(({ id }) => id), "fighter"].map((id) => String(fight.cell(id)))).size).toBe(7);
    expect(fight.rolls("attack").map(({ speaker }) => speaker.token)).toEqual(goblins.map(({ id }) => id));
  });

  it.each([true, false])("takes the flanking cell and says why only if the rule is on (%s)", async (flanking) => {
    const fight = await openFight({
      set: { flanking },
      tokens: [
        { id: "thug", actor: thug(), at: [5, 2] },
        { id: "ally", actor: thug(), at: [4, 5] },
        { id: "fighter", actor: "fighter", at: [5, 5] },
      ],
    });
    await fight.start();
    const { steps, reason, finalCell } = fight.shown().suggestion!.chosen;
    const attack = steps.find(({ type }) => type === "action");
    expect(attack.odds[0].mode).toBe(flanking ? "advantage" : "normal");
    expect(/flank/i.test(fight.say(reason))).toBe(flanking);
    if (flanking) expect(finalCell).toEqual({ x: 6, y: 5, z: 0 });
  });

  it("advances from behind a corner on what an ally sees, without turning the token", async () => {
    const fight = await openFight({
      set: AUTOPILOT,
      walls: [{ from: [3, 0], to: [3, 4] }],
      tokens: [
        { id: "orc", actor: thug(), at: [2, 1] },
        { id: "ally", actor: thug(), at: [6, 9] },
        { id: "fighter", actor: "fighter", at: [4, 2] },
      ],
    });
    await fight.start();
    expect(fight.cell("orc")[0]).toBeGreaterThanOrEqual(3);
    expect(fight.table.token("orc").rotation).toBe(0);
  });

  it("holds with a reason when its side has seen nobody, and then goes to where it last saw someone", async () => {
    const fight = await openFight({
      size: [30, 10],
      walls: [{ from: [20, 0], to: [20, 7] }],
      tokens: [
        { id: "orc", actor: thug(), at: [1, 1] },
        { id: "fighter", actor: "fighter", at: [21, 5] },
      ],
    });
    await fight.start();
    const { steps, reason } = fight.shown().suggestion!.chosen;
    expect(steps.filter(({ type }) => type === "move")).toEqual([]);
    expect(fight.say(reason)).toMatch(/\w+ \w+/);

    await fight.next();
    await fight.drag("gm", "fighter", [
      [21, 8],
      [19, 8],
      [21, 8],
      [22, 1],
    ]);
    await fight.next();
    const seenAt = (await fight.state()).combatants[1]!.lastSeenAt!;
    expect(seenAt.y).toBeGreaterThanOrEqual(7);
    expect(fight.shown().suggestion!.chosen.finalCell.x).toBeGreaterThan(5);
  });

  it("goes after an unseen enemy once that has aimed at it", async () => {
    const fight = await openFight({
      size: [30, 10],
      walls: [{ from: [20, 0], to: [20, 7] }],
      tokens: [
        { id: "wizard", actor: "wizard", at: [21, 5] },
        { id: "orc", actor: thug(), at: [1, 1] },
      ],
    });
    await fight.start();
    await fight.use("gm", "wizard", "Fireball", ["orc"]);
    await fight.next();
    expect(fight.shown().suggestion!.chosen.finalCell.x).toBeGreaterThan(5);
  });

  it("acts as the copy whose turn it is, whichever is selected", async () => {
    const actor = creature({ entries: [melee("Sting", 5, ["4d6", "poison"], { uses: 1 })] });
    const fight = await openFight({
      tokens: [
        { id: "near", actor, at: [5, 1] },
        { id: "far", actor, at: [15, 15] },
        { id: "fighter", actor: "fighter", at: [6, 1] },
      ],
    });
    fight.table.token("far").object!.control();
    await fight.start();
    await fight.press("runNextStep");
    expect(fight.rolls("attack").map(({ speaker }) => speaker.token)).toEqual(["near"]);
    expect(["near", "far"].map((id) => fight.actor(id).items.contents[0].system.uses.spent)).toEqual([1, 0]);
  });

  it("plans against an unowned character, names a combatant without an actor, and passes over it", async () => {
    const fight = await openFight({
      set: { ...AUTOPILOT, endTurn: true },
      tokens: [duel[0], { id: "ghost", name: "Empty token", at: [9, 9] }, duel[1]],
    });
    await fight.start();
    expect(fight.rolls("attack")).toHaveLength(1);
    expect(fight.notices()).toEqual(["Empty token is left out. It has no actor."]);
    expect(fight.turn()).toBe("fighter");
  });

  it("says that a creature has no readable action, falls back, and works at the next press", async () => {
    const fight = await openFight({
      set: { endTurn: true },
      tokens: [{ id: "blob", actor: creature({ name: "Blob" }), at: [9, 9] }, ...duel],
    });
    await fight.start();
    expect(fight.notices().join()).toMatch(/None of the actions of Blob could be read/);
    expect(fight.shown().suggestion!.id).toBe(idOf("blob"));
    await fight.press("runAll");
    await fight.press("runNextStep");
    expect([fight.turn(), fight.cell("thug")[0]]).toEqual(["thug", 5]);
  });

  it("lets a friendly guard and a bandit fight, spares the neutral, and does not run it", async () => {
    const fight = await openFight({
      set: { ...AUTOPILOT, endTurn: true },
      tokens: [
        { id: "guard", actor: thug(), at: [3, 1], side: "party" },
        { id: "bandit", actor: thug(), at: [2, 1] },
        { id: "neutral", actor: thug(), at: [1, 1], side: "neutral", hp: 1 },
        { id: "fighter", actor: "fighter", at: [19, 19] },
      ],
    });
    fight.table.dice.script(15, 1, 15, 1);
    await fight.start();
    expect(["guard", "bandit", "neutral"].map(fight.hp)).toEqual([27, 27, 1]);
    expect(fight.turn()).toBe("neutral");
  });

  it.each([
    ["Apply", 41],
    ["Leave", 44],
  ])("holds damage to a character for the GM: %s", async (button, hp) => {
    const fight = await openFight({ set: { ...AUTOPILOT, holdPlayerDamage: true }, tokens: duel });
    fight.table.dice.script(18, 1);
    await fight.start();
    expect(fight.hp("fighter")).toBe(44);
    await fight.answer("gm", button);
    expect(fight.hp("fighter")).toBe(hp);
    expect(/3 damage to Fighter, before resistances, is left/.test(fight.whispers().join())).toBe(hp === 44);
  });

  it("previews a hidden NPC for the GM with no roll or write, and shows a player nothing", async () => {
    const fight = await openFight({
      users: ["gm", "player"],
      tokens: [
        { ...duel[1], owner: "player" },
        { ...duel[0], hidden: true },
      ],
    });
    await fight.start();
    const { table } = fight;
    const [traffic, nothing] = [table.world.traffic, fight.shown("player")];
    for (const client of Object.values(table.clients)) client.canvas.tokens.pointAt(table.token("thug", client).object);
    await expect.poll(() => fight.shown().preview?.id).toBe(idOf("thug"));
    await fight.rest();
    expect(fight.shown("player")).toBe(nothing);
    expect([table.world.traffic, table.dice.log.length, table.gm.user.targets.size]).toEqual([traffic, 0, 0]);
    table.gm.canvas.tokens.pointAt(null);
    expect(fight.shown().preview).toBeUndefined();
  });

  it("gives back the position and the whole budget on undo", async () => {
    const fight = await openFight({ tokens: duel });
    await fight.start();
    const before = fight.shown().suggestion!;
    await fight.press("moveOnly");
    expect(fight.shown().suggestion!.budget.feetMoved).toBe(20);
    await fight.press("undoStep");
    expect([fight.cell("thug"), fight.table.token("thug").movementHistory]).toEqual([[1, 1], []]);
    expect(fight.shown().suggestion).toMatchObject({ budget: before.budget, chosen: before.chosen });
    expect(fight.canUndo()).toBe(false);
  });

  it("drops a plan whose door has closed, and crosses no wall", async () => {
    const fight = await openFight({
      set: { knowsPositions: true },
      size: [8, 3],
      walls: [{ from: [3, 0], to: [3, 3], door: 1, ds: 1 }],
      tokens: duel,
    });
    await fight.start();
    expect(fight.shown().suggestion!.chosen.finalCell.x).toBeGreaterThan(3);
    await fight.table.gm.canvas.scene!.walls.get("wall0")!.update({ ds: 0 });
    await fight.press("runAll");
    expect([fight.cell("thug"), fight.table.dice.log]).toEqual([[1, 1], []]);
    expect(fight.notices().join()).toMatch(/The plan for Thug no longer holds/);
    expect(fight.shown().suggestion!.chosen.steps.map(({ type }) => type)).toContain("door");
    await fight.table.gm.canvas.scene!.walls.get("wall0")!.update({ ds: 2 });
    await fight.rest();
    expect(fight.shown().suggestion!.chosen.finalCell.x).toBeLessThan(3);
  });

  it("takes its short effects off when the fight is deleted, and no others", async () => {
    const fight = await openFight({
      set: AUTOPILOT,
      tokens: [duel[0], { id: "mage", actor: "mage", at: [2, 1], side: "party", statuses: ["poisoned"] }],
    });
    fight.table.dice.script(9);
    await fight.start();
    const effects = () => fight.actor("mage").effects.map(({ name }) => name);
    expect(effects()).toEqual(["Poisoned", "Shield"]);
    await fight.table.combat().delete();
    await expect.poll(effects).toEqual(["Poisoned"]);
    await expect.poll(() => fight.whispers().at(-1)).toMatch(/Shield on Mage has ended with the fight/);
  });

  it("gives a defeated dragon no plan, roll, reaction or legendary action", async () => {
    const fight = await openFight({
      set: AUTOPILOT,
      tokens: [
        { id: "dragon", actor: "dragon", at: [4, 1], hp: 0, statuses: ["dead"] },
        duel[1],
        {
          id: "thug",
          actor: thug(),
          at: [19, 19],
          flags: { "npc-tactician": { tactics: { version: 1, mode: "suggest" } } },
        },
      ],
    });
    await fight
      .actor("dragon")
      .items.find(({ name }) => name === "Cold Breath")
      .update({ "system.uses.spent": 1 });
    await fight.start();
    expect([fight.shown().suggestion, fight.notices()]).toEqual([
      undefined,
      ["White Dragon is defeated and takes no turn."],
    ]);
    await fight.next();
    await fight.drag("gm", "fighter", [[11, 1]]);
    await fight.next();
    expect([fight.table.dice.log, fight.shown().prompts]).toEqual([[], []]);
  });
});
