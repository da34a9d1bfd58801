import { describe, expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { creature, openFight, thug } from "./support.js";

const reacting = (name: string, text: string, more = {}) =>
  thug({ entries: [melee("Club", 5, ["1d6 + 2", "bludgeoning"]), { name, text, cost: "reaction" }], ...more });

/** A target that comes `first` in the order pushes the hero down the tracker when it splits. */
async function swingAt(target: object, { linked = false, first = false } = {}, ...others: object[]) {
  const swordsman = creature({ hero: ["Fighter", 1], entries: [melee("Sword", 5, ["1d8 + 3", "slashing"])] });
  const pair = [
    { id: "hero", actor: swordsman, at: [4, 5], owner: "player" },
    { id: "target", actor: target, at: [5, 5], linked },
  ];
  const fight = await openFight({
    set: { mode: "autopilot" },
    users: ["gm", "player"],
    tokens: [...(first ? pair.toReversed() : pair), ...others],
  });
  await fight.start();
  if (first) await fight.next();
  const { activity } = await fight.use("player", "hero", "Sword", ["target"]);
  await fight.rest();
  return { fight, activity };
}

describe("a player attacks by hand", () => {
  it.each([false, true])("splits an ooze into two tokens, and undo joins them (linked: %s)", async (linked) => {
    const text =
      "When it is subjected to slashing damage, it splits into two new oozes if it has at least 10 hit points.";
    const ooze = reacting("Split", text, { immune: ["slashing"], size: "lg" });
    const { fight, activity } = await swingAt(ooze, { linked, first: true });
    const oozes = async () =>
      (await fight.state()).combatants
        .filter(({ side }) => side === "monsters")
        .map(({ hp, span, profile }) => [hp, span, profile.size]);
    await fight.as("player", () => activity.rollDamage({}, { configure: false }, {}));
    await fight.rest();
    expect(await oozes()).toEqual(Array(2).fill([15, 1, "med"]));
    expect([fight.turn(), fight.table.combat().turns.length, fight.notices()]).toEqual(["hero", 3, []]);
    await fight.press("undoStep");
    expect(await oozes()).toEqual([[30, 2, "lg"]]);
    expect([fight.turn(), fight.table.gm.canvas.scene.tokens.size]).toEqual(["hero", 2]);
  });

  it("splits an ooze that the blow does hurt only once the damage is applied", async () => {
    const { fight, activity } = await swingAt(
      reacting("Split", "When it is subjected to slashing damage, it splits into two new oozes."),
    );
    await fight.as("player", () => activity.rollDamage({}, { configure: false }, {}));
    await fight.rest();
    expect(fight.table.combat().turns).toHaveLength(2);
    await fight.actor("target").applyDamage([{ value: 6, type: "slashing" }]);
    await fight.rest();
    expect((await fight.state()).combatants.slice(1).map(({ hp }) => hp)).toEqual([12, 12]);
  });

  it("teleports a token out of its turn, and blinds those beside its landing", async () => {
    const text =
      "It adds 2 to its AC against the attack and teleports up to 60 feet. Foes within 5 feet of its destination are blinded until the end of the thug's next turn.";
    const pair = [9, 11].map((x) => ({ id: `pc${x}`, actor: "fighter", at: [x, 5] }));
    const { fight, activity } = await swingAt(reacting("Sand Step", text), {}, ...pair);
    fight.table.dice.script(7);
    await fight.as("player", () => activity.rollAttack({}, { configure: false }, {}));
    await fight.rest();
    const blinded = ["hero", "pc9", "pc11"].map((id) => fight.actor(id).statuses.has("blinded"));
    expect([fight.cell("target")[0], blinded]).toEqual([10, [false, true, true]]);
    expect(fight.notices()).toEqual([expect.stringContaining("now misses")]);
  });

  it("swims a bloodied octopus away from its ink", async () => {
    const text = "If it takes damage, ink fills a 10-foot cube.";
    const { fight } = await swingAt(reacting("Ink Cloud", text, { speeds: { walk: 5, swim: 30 } }));
    await fight.actor("target").applyDamage([{ value: 20, type: "slashing" }]);
    await fight.rest();
    expect([fight.cell("target")[0], fight.shown("player").prompts, fight.notices()]).toEqual([11, [], []]);
  });

  it("tells the table of an Uncanny Dodge", async () => {
    const { fight, activity } = await swingAt(
      reacting("Uncanny Dodge", "It halves the damage that it takes from an attack that hits it."),
    );
    fight.table.dice.script(18);
    await fight.as("player", () => activity.rollAttack({}, { configure: false }, {}));
    await fight.rest();
    expect(fight.notices()).toEqual([expect.stringContaining("apply half")]);
  });

  it("swaps two tokens for a redirected attack, and names the new target", async () => {
    const boss = reacting(
      "Redirect Attack",
      "When a creature attacks it, it chooses a Small or Medium ally within 5 feet of itself. The monster and that ally swap places, and the ally becomes the target instead.",
      { hp: 8 },
    );
    const { fight } = await swingAt(boss, {}, { id: "ally", actor: thug({ ac: 18 }), at: [6, 5] });
    expect([fight.cell("target"), fight.cell("ally")]).toEqual([
      [6, 5],
      [5, 5],
    ]);
    expect(fight.notices()).toContainEqual(expect.stringContaining("now attacks"));
  });
});
