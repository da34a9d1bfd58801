import { expect, it } from "vitest";
import { FULL_AUTOMATION } from "../../sandbox/host/midi/index.js";
import { has } from "../../src/engine/rules/creature/effective-stats.js";
import { describeMidi, duel } from "../dnd5e/midi/suite.js";
import { realTable } from "../support/real-dnd5e/real-table.js";
import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";
import { damageIn } from "../../src/engine/model/parts.js";

const pathOf = (name) =>
  name === "cleric" ? "heroes-2014/akra-cleric-1" : name.replace(/^(?!.*\/)/, "monsters-2014/");

describeOnRealDnd5e("2014", "A mock of Midi-QOL", (world) => {
  async function open(cast, midi, policy) {
    midi.installOn(globalThis, globalThis.CONFIG.DND5E.activityTypes.attack.documentClass.prototype);
    const paths = Object.entries(cast).map(([id, { name, ...place }]) => [id, { ...place, path: pathOf(name) }]);
    const stage = await realTable(world, "2014", Object.fromEntries(paths), policy);
    return { ...stage, script: (...results) => world.script.push(...results), rolled: () => world.rolled };
  }

  describeMidi(open);

  it("rolls a poison that Midi-QOL takes along with the bite only once", async () => {
    const fight = await duel(open, ["giant-wolf-spider", "ogre"]);
    fight.script(15, 3, 4, 4, 1);
    await fight.use("bite");
    expect([fight.hp("foe"), fight.rolled().length, fight.midi.calls.length]).toEqual([59 - 4 - 8, 5, 1]);
  });

  it.each([
    ["its workflow", FULL_AUTOMATION, 1],
    ["no workflow", {}, 0],
  ])("plans and rolls the two-handed die through %s", async (_case, settings, calls) => {
    const fight = await duel(open, ["wight", "ogre"], settings);
    const { actions } = fight.creature("actor").profile;
    const { key, id, impacts } = actions.find((it) => it.id === "longsword" && it.source.attackMode === "twoHanded");
    fight.script(15, 10);
    await fight.use(id, { key });
    expect([fight.rolled().map(({ faces }) => faces), fight.hp("foe")]).toEqual([[20, 10], 59 - 10 - 2]);
    expect([damageIn(impacts[0])[0].formula, fight.midi.calls.length]).toEqual(["1d10 + 2", calls]);
  });

  it("plays a choice of damage types itself, as Midi-QOL would ask", async () => {
    const fight = await duel(open, ["goblin", "ogre"]);
    const scimitar = fight.tokenOf("actor").actor.items.find(({ name }) => name === "Scimitar");
    await scimitar.update({ "system.damage.base.types": ["slashing", "fire"] });
    fight.script(15, 3);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.midi.calls.length]).toEqual([59 - 3 - 2, 0]);
  });

  it("gives a zombie its Undead Fortitude after Midi-QOL's damage", async () => {
    const fight = await duel(open, ["goblin", "zombie"]);
    await fight.table.change({ id: "foe", change: { hp: 2 } });
    fight.script(15, 3, 18);
    await fight.use("scimitar");
    expect([fight.hp("foe"), fight.creature("foe").dead, fight.midi.calls.length]).toEqual([1, false, 1]);
  });

  it("adopts the effect that Midi-QOL applied, so that it is there once and ends by the rules", async () => {
    const fight = await duel(open, ["monsters-2024/ghoul", "ogre"]);
    fight.script(15, 1, 1);
    await fight.use("claw");
    const foe = fight.creature("foe");
    expect([has(foe, "paralyzed"), fight.tokenOf("foe").actor.effects.size, fight.midi.calls.length]).toEqual([
      true,
      1,
      1,
    ]);
    expect(foe.effects).toMatchObject([{ sourceId: "actor", ends: [{ kind: "turn", ...{ edge: "end" } }] }]);
  });

  it.each([
    [FULL_AUTOMATION, "mock"],
    [{}, "mock"],
    [{}, "13.0.18"],
  ])("spends one thrown weapon under %j, in version %s", async (settings, version) => {
    const fight = await duel(open, ["heroes-2014/merric-barbarian-1", "ogre"], settings);
    fight.midi.version = version;
    const { actions } = fight.creature("actor").profile;
    const { key, id, spends } = actions.find(({ source }) => source?.attackMode === "thrown");
    const left = () => fight.creature("actor").resources[spends[0].resource];
    const before = left();
    await fight.use(id, { key });
    expect(left()).toBe(before - 1);
  });
});
