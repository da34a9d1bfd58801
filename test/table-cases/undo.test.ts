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
});
