import { describe, expect, it } from "vitest";
import { melee } from "../../sandbox/bestiary/weapons.js";
import { creature, openFight, thug } from "./support.js";

const reacting = (name: string, text: string, more = {}) =>
  thug({ entries: [melee("Club", 5, ["1d6 + 2", "bludgeoning"]), { name, text, cost: "reaction" }], ...more });

async function swingAt(target: object, ...others: object[]) {
  const swordsman = creature({ hero: ["Fighter", 1], entries: [melee("Sword", 5, ["1d8 + 3", "slashing"])] });
  const fight = await openFight({
    set: { mode: "autopilot" },
    users: ["gm", "player"],
    tokens: [
      { id: "hero", actor: swordsman, at: [4, 5], owner: "player" },
      { id: "target", actor: target, at: [5, 5] },
      ...others,
    ],
  });
  await fight.start();
  const { activity } = await fight.use("player", "hero", "Sword", ["target"]);
  await fight.rest();
  return { fight, activity };
}

describe("a player attacks by hand", () => {
  it("asks the GM about a Split even on Autopilot, and says what to do", async () => {
    const text = "It divides when subjected to slashing damage, if it has 10 hit points.";
    const { fight, activity } = await swingAt(reacting("Split", text, { immune: ["slashing"] }));
    await fight.as("player", () => activity.rollDamage({}, { configure: false }, {}));
    await fight.answer("gm", "Split");
    expect(fight.notices()).toContainEqual(expect.stringContaining("15 HP"));
    expect((await fight.state()).combatants[1].reactionUsed).toBe(true);
  });

  it("swaps two tokens for a redirected attack, and names the new target", async () => {
    const boss = reacting("Redirect Attack", "It grabs an ally within 5 feet, and the two swap places.", { hp: 8 });
    const { fight } = await swingAt(boss, { id: "ally", actor: thug({ ac: 18 }), at: [6, 5] });
    expect([fight.cell("target"), fight.cell("ally")]).toEqual([
      [6, 5],
      [5, 5],
    ]);
    expect(fight.notices()).toContainEqual(expect.stringContaining("now attacks"));
  });
});
