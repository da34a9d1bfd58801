import { describe, expect, it } from "vitest";
import { BESTIARY, bestiaryActor } from "../../sandbox/bestiary/index.js";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { reviveActor } from "../../src/dnd5e/read/recording.js";
import { Save, Then } from "../../src/engine/model/build.js";

const read = (key, rules = "2014") => readActor(reviveActor(bestiaryActor(key, rules)), { rules });
const actionOf = (key, id) => read(key).profile.actions.find((action) => action.id === id);

describe("the bestiary", () => {
  it.each(Object.keys(BESTIARY))("has a %s that is read in full under both editions", (key) => {
    for (const rules of ["2014", "2024"]) {
      const { profile, disagreements } = read(key, rules);
      expect([...profile.unread, ...disagreements]).toEqual([]);
      expect(profile).toMatchObject({ ac: BESTIARY[key].ac, maxHp: BESTIARY[key].hp });
    }
  });

  it("gives the wolf's bite its rider", () => {
    expect(actionOf("wolf", "bite")).toMatchObject({
      attack: { bonus: 4 },
      impacts: [
        { outcomes: [Then.damage([{ type: "piercing" }])] },
        { test: Save.of({ abilities: ["str"], dc: 11 }), outcomes: [Then.effect({ conditions: ["prone"] })] },
      ],
    });
  });

  it("gives the dragon three attacks, a breath that recharges and a legendary action", () => {
    const { multiattack, resources } = read("dragon").profile;
    expect(multiattack[0].slots.map(({ count }) => count)).toEqual([1, 2]);
    expect(resources[actionOf("dragon", "cold-breath").spends[0].resource]).toMatchObject({ rechargeOn: 5 });
    expect(actionOf("dragon", "tail-swipe").cost).toBe("legendary");
  });

  it("derives the mage's save DC", () => {
    expect(actionOf("mage", "fireball").impacts[0].test).toMatchObject({ dc: 14, half: true });
  });
});
