import { expect, it } from "vitest";
import { readActor } from "../../src/dnd5e/read/actor.js";
import { pressFix } from "../../src/ui/corrections/disagreements.js";
import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";

describeOnRealDnd5e("2014", "Fixing an actor's findings", (world) => {
  it("makes its items follow their texts with one click, and takes that back", async () => {
    const { actor } = await world.place("monsters-2014/goblin", { actorLink: true });
    const texts = {
      Scimitar: "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 12 (2d8 + 3) slashing damage.",
      Shortbow:
        "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
    };
    for (const item of actor.items.filter(({ name }) => name in texts)) {
      await item.update({ "system.description.value": `<p>${texts[item.name]}</p>` });
    }
    const read = () => readActor(actor, { rules: "2014" });
    const press = (disagreement) => pressFix(actor, read().disagreements, { dataset: { disagreement } });
    const before = read();
    expect(before.disagreements.map(({ what }) => what.key.split(".").at(-1)).sort()).toEqual([
      "attackBonus",
      "damage",
      "onlyRanged",
      "reach",
    ]);

    await press("all");
    const attacks = read().profile.actions.flatMap(({ name, attack, targeting, impacts }) =>
      attack
        ? `${name} ${attack.kind} +${attack.bonus} ${targeting.range} ${impacts[0].outcomes[0].parts[0].formula}`
        : [],
    );
    expect(attacks.sort()).toEqual([
      "Scimitar melee +7 10 2d8 + 3",
      "Shortbow melee +4 5 1d6 + 2",
      "Shortbow ranged +4 30 1d6 + 2",
    ]);
    expect(read().disagreements).toEqual([]);

    await press("back");
    expect(read()).toEqual(before);
  });
});
