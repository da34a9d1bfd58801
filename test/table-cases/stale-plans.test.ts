import { describe, expect, it, vi } from "vitest";
import { bow, melee } from "../../sandbox/bestiary/weapons.js";
import { type Fight, type FightSpec, idOf, openFight, thug } from "./support.js";

const HP = "system.attributes.hp.value";
const tokens = [
  { id: "thug", actor: thug(), at: [1, 1] },
  { id: "fighter", actor: "fighter", at: [6, 1] },
  { id: "cleric", actor: "cleric", at: [1, 6] },
  { id: "far", actor: "goblin", at: [19, 19] },
] as const;

const stepsOf = (fight: Fight) => fight.shown().suggestion!.chosen.steps;
const attackOf = (fight: Fight) => stepsOf(fight).find((step) => step.type === "action" && step.targets.length);
const targetOf = (fight: Fight) => attackOf(fight).targets[0].split(".").at(-1);
const otherHero = (fight: Fight) => (targetOf(fight) === "fighter" ? "cleric" : "fighter");

async function start(more: Partial<FightSpec> = {}) {
  const fight = await openFight({ tokens, ...more });
  await fight.start();
  return fight;
}

describe("a plan that was made for another table", () => {
  it.each([
    ["drops to 0 HP", (fight: Fight, id: string) => fight.actor(id).update({ [HP]: 0 })],
    [
      "is dragged away",
      (fight: Fight, id: string) => fight.table.token(id).update({ x: fight.table.token("far").position.x - 300 }),
    ],
  ])("is not played when its target %s with the same click", async (_, edit) => {
    const fight = await start();
    const other = otherHero(fight);
    void edit(fight, targetOf(fight));
    await fight.press("runAll");
    expect([fight.cell("thug"), fight.table.dice.log, targetOf(fight)]).toEqual([[1, 1], [], other]);
    expect(fight.notices()).toEqual([expect.stringMatching(/The plan for Thug no longer holds/)]);
    await fight.press("runAll");
    expect([fight.rolls("attack").length, fight.notices()]).toEqual([1, []]);
  });

  it("is not played from a macro either", async () => {
    const fight = await start();
    const plan = await fight.api().planTurn(fight.table.token("thug"));
    await fight.actor(targetOf(fight)).update({ [HP]: 0 });
    await fight.api().runPlan(plan);
    expect([fight.cell("thug"), fight.table.dice.log]).toEqual([[1, 1], []]);
  });

  it("is played if the new one reads the same", async () => {
    const fight = await start();
    void fight.actor("far").update({ [HP]: 6 });
    await fight.press("runAll");
    expect([fight.rolls("attack").length, fight.notices()]).toEqual([1, []]);
  });

  it("stops between two steps, where Autopilot plans again", async () => {
    const actor = thug({ entries: [melee("Club", 5, ["3d6", "bludgeoning"]), bow("Sling", 5, "1d4", [80, 320])] });
    const outcomes = [];
    for (const mode of ["suggest", "autopilot"]) {
      const fight = await openFight({ set: { mode, pace: 0.1 }, tokens: [{ ...tokens[0], actor }, tokens[1]] });
      const fighter = fight.table.token("fighter");
      fight.table.gm.hooks.once("npc-tactician.postStep", () => fighter.update({ y: fighter.position.y + 1200 }));
      await fight.start();
      if (mode === "suggest") await fight.press("runAll");
      outcomes.push(fight.rolls("attack").map((roll) => roll.getAssociatedItem().name));
    }
    expect(outcomes).toEqual([[], ["Sling"]]);
  });

  it("is offered again if it was a legendary action", async () => {
    const heroes = ["fighter", "cleric"].map((id, row) => ({ id, actor: id, at: [3, 5 + row] as const }));
    const fight = await start({ tokens: [...heroes, { id: "dragon", actor: "dragon", at: [4, 5] }] });
    await fight.next();
    const aimedAt = async () => (await fight.question()).plan!.chosen.steps[0].targets[0].split(".").at(-1);
    const first = await aimedAt();
    await fight.actor(first).update({ [HP]: 0 });
    await fight.answer("gm", "Use");
    expect([fight.rolls("attack"), (await aimedAt()) === first]).toEqual([[], false]);
  });
});

describe("a plan that the GM has chosen", () => {
  async function chooseOther() {
    const fight = await start();
    const other = otherHero(fight);
    await fight.choose({ targetId: idOf(other) });
    return { fight, other };
  }

  it("stays when the table changes, with fresh odds", async () => {
    const { fight, other } = await chooseOther();
    await fight.actor("far").update({ [HP]: 3 });
    await fight.rest();
    expect([targetOf(fight), attackOf(fight).odds[0].hitChance]).toEqual([other, expect.closeTo(0.4)]);
    await fight.actor("thug").toggleStatusEffect("poisoned");
    await fight.rest();
    expect([targetOf(fight), attackOf(fight).odds[0].hitChance]).toEqual([other, expect.closeTo(0.16)]);
    expect([fight.say(fight.shown().suggestion!.chosen.reason), fight.notices()]).toEqual([
      expect.stringMatching(/16%/),
      [],
    ]);
  });

  it("stays after Move only, and comes back whole with undo", async () => {
    const { fight, other } = await chooseOther();
    const { chosen } = fight.shown().suggestion!;
    await fight.press("moveOnly");
    expect([stepsOf(fight)[0], targetOf(fight)]).toEqual([attackOf(fight), other]);
    await fight.press("undoStep");
    expect(fight.shown().suggestion!.chosen).toEqual(chosen);
  });

  it("has a fresh reason and score after each step", async () => {
    const actor = thug({
      entries: [
        { name: "Multiattack", cost: "action", text: "It makes two Club attacks." },
        melee("Club", 5, ["1d6 + 2", "bludgeoning"]),
      ],
    });
    const fight = await start({
      tokens: [
        { ...tokens[0], actor },
        { ...tokens[1], at: [2, 1] },
        { ...tokens[2], at: [1, 2] },
      ],
    });
    const other = otherHero(fight);
    await fight.choose({ actionId: "dodge" });
    expect(stepsOf(fight)).toContainEqual(expect.objectContaining({ id: "dodge" }));
    await fight.choose({ targetId: idOf(other) });
    const before = fight.shown().suggestion!.chosen;
    await fight.press("runNextStep");
    const after = fight.shown().suggestion!.chosen;
    expect(after.steps.map(({ targets }) => targets)).toEqual(before.steps.slice(1).map(({ targets }) => targets));
    expect([after.totalValue < before.totalValue, fight.say(after.reason) === fight.say(before.reason)]).toEqual([
      true,
      false,
    ]);
  });

  it.each([
    ["is out of reach", (fight: Fight, id: string) => fight.drag("gm", id, [[15, 15]], "displace"), /reach/],
    ["has dropped", (fight: Fight, id: string) => fight.actor(id).update({ [HP]: 0 }), /is down/],
  ])("gives way with a notice once its target %s", async (_, edit, why) => {
    const { fight, other } = await chooseOther();
    await edit(fight, other);
    await fight.rest();
    expect(targetOf(fight)).not.toBe(other);
    expect(fight.notices()).toEqual([
      expect.stringMatching(/The plan that you chose for Thug can no longer be played/),
    ]);
    expect(fight.notices()[0]).toMatch(why);
  });
});

it("Move only does not skip a roll to get to the move behind it", async () => {
  const fight = await start({
    tokens: [{ id: "goblin", actor: "goblin", at: [5, 1] }, tokens[1]],
    set: { knowsPositions: true },
  });
  await fight.choose({ actionId: "scimitar" });
  expect(stepsOf(fight).map(({ id, type }) => id ?? type)).toEqual(["scimitar", "disengage", "move"]);
  await fight.press("moveOnly");
  expect([fight.shown().offer!.commands.includes("moveOnly"), fight.cell("goblin")]).toEqual([false, [5, 1]]);
});

describe("a second press", () => {
  const three = [...[0, 1, 2].map((row) => ({ id: `thug${row}`, actor: thug(), at: [5, row] as const })), tokens[1]];

  it.each(["skipTurn", "runAll"] as const)("of %s is not taken for the next turn", async (command) => {
    const fight = await start({ tokens: three, set: { endTurn: true } });
    const { offer } = fight.shown();
    for (let presses = 0; presses < 2; presses++) await fight.press(command, "gm", offer);
    expect(fight.turn()).toBe("thug1");
  });

  it("of Undo is not taken for the turn before", async () => {
    const fight = await start({ tokens: three, set: { endTurn: true } });
    for (let turns = 0; turns < 2; turns++) await fight.press("runAll");
    const { offer } = fight.shown();
    for (let presses = 0; presses < 2; presses++) await fight.press("undoTurn", "gm", offer);
    expect([fight.turn(), fight.rolls("attack").length]).toEqual(["thug1", 1]);
  });

  it("of a key does not fall on a plan that has only just appeared", async () => {
    const fight = await start({ tokens: three, set: { endTurn: true } });
    const pressG = () => fight.table.gm.keybindings.handle("onDown", "KeyG");
    const taken: boolean[] = [];
    await vi.waitUntil(pressG);
    fight.as("gm", ({ watchDisplay }) =>
      watchDisplay((now, before) => now.offer?.plan && now.offer !== before.offer && taken.push(pressG())),
    );
    await fight.rest();
    expect([fight.turn(), taken]).toEqual(["thug1", [false]]);
  });

  it("of N does not end a turn that has no step left", async () => {
    const fight = await start({ tokens: three, set: { endTurn: true } });
    while (fight.shown().offer!.commands.includes("runNextStep")) await fight.press("runNextStep");
    await vi.waitUntil(() => fight.as("gm", ({ canPress }) => canPress("runAll")));
    expect(fight.table.gm.keybindings.handle("onDown", "KeyN")).toBe(false);
    await fight.press("runAll");
    expect([fight.turn(), fight.whispers().join()]).toEqual(["thug1", expect.not.stringMatching(/Nothing was done/)]);
  });
});

it("a whisper names nothing of the plan that has not been played", async () => {
  const fight = await start();
  await fight.press("runNextStep");
  expect(fight.whispers()).toEqual([expect.not.stringMatching(/Club|Fighter|Cleric|%/)]);
  await fight.press("runAll");
  expect(fight.whispers()[1]).toMatch(/Club at \w+: 40% to hit/);
});
