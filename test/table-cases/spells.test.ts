import { describe, expect, it } from "vitest";
import { HEROES } from "../../sandbox/bestiary/heroes.js";
import { prepareActor } from "../../sandbox/bestiary/prepare-actor.js";
import { SPELLS } from "../../sandbox/bestiary/spells.js";
import { openFight } from "./support.js";

describe.each(["2014", "2024"] as const)("a player's Magic Missile at a mage (%s)", (rules) => {
  async function castAt(targets: string[], status?: string) {
    const actor = prepareActor({ ...HEROES.wizard, entries: [SPELLS.magicMissile] }, rules);
    const fight = await openFight({
      rules,
      users: ["gm", "player"],
      tokens: [
        { id: "wizard", actor, at: [1, 5], owner: "player" },
        // Out of the range of its Counterspell.
        { id: "mage", actor: "mage", at: [16, 5] },
      ],
    });
    if (status) await fight.actor("mage").toggleStatusEffect(status);
    await fight.start();
    await fight.use("player", "wizard", "Magic Missile", targets);
    await fight.rest();
    return fight;
  }

  it("offers Shield, which gives back damage that is applied anyway", async () => {
    const fight = await castAt(["mage"]);
    const hp = fight.hp("mage");
    expect(fight.say((await fight.question()).advice!.reason)).toBe(
      "Shield stops Magic Missile, and saves about 11 damage.",
    );
    await fight.answer("gm", /^Shield$/);
    await fight.actor("mage").applyDamage([{ value: 10, type: "force" }]);
    await fight.rest();
    expect([fight.hp("mage"), fight.actor("mage").system.spells.spell1.value]).toEqual([hp, 3]);
  });

  it("offers nothing to a silenced mage", async () => {
    expect((await castAt(["mage"], "silenced")).shown().prompts).toEqual([]);
  });
});
