import { expect, it } from "vitest";
import { describeController } from "./suites/controller.js";

const monsters = (...slugs) => slugs.map((slug) => `monsters-2024/${slug}`);
const heroes = (...slugs) => slugs.map((slug) => `heroes-2024/${slug}-5`);

const ENCOUNTERS = {
  "a raid": {
    monsters: monsters("bugbear-warrior", "wight", "ghast"),
    party: heroes("krusk-paladin", "randal-fighter"),
  },
  "a duel of casters": {
    monsters: monsters("mage", "cultist-fanatic"),
    party: [...heroes("zanna-wizard"), ...monsters("priest", "knight")],
  },
  "a dragon": {
    monsters: monsters("adult-black-dragon"),
    party: [...heroes("randal-fighter", "riswynn-rogue"), ...monsters("troll")],
  },
};

describeController("2024", ENCOUNTERS, (open, complaints) => {
  it("summons from a compendium through the summon activity, and takes that back", async () => {
    const { fight, tokens } = await open({ monsters: monsters("treant"), party: monsters("troll") });
    const [treant] = tokens;
    const item = treant.actor.items.getName("Animate Trees");
    const [activity] = item.system.activities;
    await activity.update({ "bonuses.ac": "2" });
    await item.update({ "system.description.value": "" });
    await fight.rest();
    await fight.choose({ actionId: "animate-trees" });
    await fight.press("runAll");
    const { turns } = fight.table.combat();
    const { actor, actorLink, disposition } = turns[1].token;
    expect([turns.length, actorLink, disposition, complaints(fight)]).toEqual([3, false, -1, []]);
    expect([actor.system.attributes.ac.value, actor.flags.dnd5e.summon.origin]).toEqual([16 + 2, item.uuid]);
    const usesLeft = () => treant.actor.items.get(item.id).system.uses.value;
    expect(usesLeft()).toBe(0);
    await fight.press("undoTurn");
    expect([fight.table.combat().turns.length, treant.parent.tokens.size, usesLeft()]).toEqual([2, 2, 1]);
  });
});
