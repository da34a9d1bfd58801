/** The stand-in could be silently wrong, so dnd5e on top of it must give values that are known by heart. */
import { expect, it } from "vitest";
import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";

const QUIET = { configure: false };
const activityOf = (actor, item, type) => actor.items.getName(item).system.activities.getByType(type)[0];

describeOnRealDnd5e("2014", "The stand-in for Foundry's core", (world) => {
  it.each([
    ["goblin", { ac: 15, hp: 7, walk: 30, dexSave: 2 }, "Scimitar", "+4", "1d6 + 2"],
    ["ogre", { ac: 11, hp: 59, walk: 40, dexSave: -1 }, "Greatclub", "+6", "2d8 + 4"],
    ["adult-red-dragon", { ac: 19, hp: 256, walk: 40, dexSave: 6 }, "Claw", "+14", "2d6 + 8"],
  ])("prepares the %s as printed", (slug, numbers, weapon, toHit, damage) => {
    const actor = world.prepare(`monsters-2014/${slug}`);
    const { ac, hp, movement } = actor.system.attributes;
    const dexSave = actor.system.abilities.dex.save.value;
    expect({ ac: ac.value, hp: hp.max, walk: movement.walk, dexSave }).toEqual(numbers);
    const { labels } = activityOf(actor, weapon, "attack");
    expect([labels.toHit, labels.damage[0].formula]).toEqual([toHit, damage]);
  });

  it.each([
    ["2d6 + 3", [4, 5], 12],
    ["1d6 + -1", [4], 3],
    ["2d20kh", [7, 15], 15],
    ["2d6min3", [1, 5], 8],
    ["2d6r<=2", [2, 6, 1], 7],
    ["(floor(5 / 2))d8", [3, 4], 7],
    ["1d8[fire] + max(1, 1d4) * 2", [5, 3], 11],
    ["1d8x=8", [8, 2], 10],
  ])("rolls %s with %j as %i", async (formula, dice, total) => {
    world.script.push(...dice);
    expect((await globalThis.Roll.create(formula).evaluate()).total).toBe(total);
    expect(world.rolled).toHaveLength(dice.length);
  });

  it("keeps the better die with advantage, and doubles the dice of a critical hit", async () => {
    const { actor } = await world.place("monsters-2014/ogre");
    world.script.push(3, 20, 1, 2, 3, 4);
    const [attack] = await activityOf(actor, "Greatclub", "attack").rollAttack({ advantage: true }, QUIET);
    const [damage] = await activityOf(actor, "Greatclub", "attack").rollDamage({ isCritical: true }, QUIET);
    expect([attack.total, attack.isCritical, damage.total]).toEqual([26, true, 14]);
    expect(attack.parent.rolls[0].d20.total).toBe(20);
  });

  it("keeps two unlinked tokens of one actor apart", async () => {
    const [first, second] = [await world.place("monsters-2014/skeleton"), await world.place("monsters-2014/skeleton")];
    await first.actor.applyDamage([{ value: 4, type: "bludgeoning" }]);
    expect([first, second].map(({ actor }) => actor.system.attributes.hp.value)).toEqual([5, 13]);
    expect(first.actor.id).toBe(second.actor.id);
    expect(globalThis.fromUuidSync(first.actor.uuid)).toBe(first.actor);
  });

  it("spends a slot, and ends what depends on a concentration", async () => {
    const [{ actor: mage }, { actor: ogre }] = [
      await world.place("monsters-2014/mage"),
      await world.place("monsters-2014/ogre"),
    ];
    const { effects } = await activityOf(mage, "Fly", "utility").use({ spell: { slot: "spell4" } }, QUIET);
    await ogre.createEmbeddedDocuments("ActiveEffect", [{ name: "Fly", "flags.dnd5e.dependentOn": effects[0].uuid }]);
    expect([mage.system.spells.spell4.value, ogre.effects.size]).toEqual([2, 1]);
    await mage.endConcentration();
    await world.settled();
    expect([mage.effects.size, ogre.effects.size]).toEqual([0, 0]);
  });

  it("prepares an actor again while it concentrates on a spell that it no longer has", async () => {
    const { actor } = await world.place("monsters-2014/mage");
    const data = actor.items.getName("Fly").toObject();
    await actor.items.getName("Fly").delete();
    const effect = { name: "Fly", statuses: ["concentrating"], "flags.dnd5e.item": { id: data._id, data } };
    await actor.createEmbeddedDocuments("ActiveEffect", [effect]);
    await actor.applyDamage(1);
    expect([...actor.concentration.items].map(({ name }) => name)).toEqual(["Fly"]);
  });

  it("brings a status's riders, and its changes to speed", async () => {
    const { actor } = await world.place("monsters-2014/ogre");
    await actor.toggleStatusEffect("unconscious");
    await world.settled();
    expect([...actor.statuses].sort()).toEqual(["incapacitated", "prone", "unconscious"]);
    expect(actor.system.attributes.movement.walk).toBe(0);
  });

  it("gives legendary actions back at the end of the creature's turn", async () => {
    const dragon = await world.place("monsters-2014/adult-red-dragon");
    const combat = await world.startCombat([dragon, await world.place("monsters-2014/ogre")]);
    await dragon.actor.update({ "system.resources.legact.spent": 2 });
    await combat.nextTurn();
    await world.settled();
    expect(dragon.actor.system.resources.legact.value).toBe(3);
  });

  it("notices a window that dnd5e tries to open", async () => {
    const { actor } = await world.place("monsters-2014/ogre");
    await expect(actor.rollSavingThrow({ ability: "dex" })).rejects.toThrow("tried to open");
    expect(world.takeWindows()).toEqual(["D20RollConfigurationDialog"]);
  });
});
