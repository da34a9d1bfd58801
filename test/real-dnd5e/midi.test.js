import { expect, it } from "vitest";
import { has } from "../../src/engine/rules/standing.js";
import { describeMidi, duel } from "../dnd5e/midi/suite.js";
import { realTable } from "../support/real-dnd5e/real-table.js";
import { describeOnRealDnd5e } from "../support/real-dnd5e/suite.js";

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
    expect(foe.effects).toMatchObject([{ sourceId: "actor", ends: { turn: { edge: "end" } } }]);
  });

  it.each([
    ["its workflow", undefined],
    ["no workflow", {}],
  ])("spends one thrown weapon through %s", async (_case, settings) => {
    const fight = await duel(open, ["heroes-2014/merric-barbarian-1", "ogre"], settings);
    const { actions } = fight.creature("actor").profile;
    const { key, id, spends } = actions.find(({ source }) => source?.attackMode === "thrown");
    const left = () => fight.creature("actor").resources[spends[0].resource];
    const before = left();
    await fight.use(id, { key });
    expect(left()).toBe(before - 1);
  });
});
