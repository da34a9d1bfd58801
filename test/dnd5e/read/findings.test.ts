import { describe, expect, it } from "vitest";
import { textOf } from "../../../src/cli/texts.js";
import { area, attack, feature, read, saving, spell, utility, weapon } from "./sheet.js";

const found = (items, more?) => read(items, more).disagreements.map(({ what, fix }) => [textOf(what), fix]);
const corrected = (corrections) => ({ flags: { "npc-tactician": { corrections: { version: 1, ...corrections } } } });
const at = (field) => `system.activities.act0.${field}`;

describe("the head of an attack", () => {
  const line = (bonus) => `<p><em>Melee Weapon Attack:</em> ${bonus} to hit, reach 5 ft., one target.</p>`;

  it.each([
    ["+7", "", "2"],
    ["+7", "1", "3"],
    ["+4", "@prof", "@prof - 1"],
    ["−1", "", "-6"],
  ])("that says %s where the data gives +5 changes a bonus of %j to %j", (told, bonus, fixed) => {
    expect(found([weapon("Maul", line(told), [attack({ attack: { bonus } })])])).toEqual([
      [expect.stringMatching(/but its data gives \+5/), { [at("attack.bonus")]: fixed }],
    ]);
  });

  it("is not held against a creature that an effect has made better or worse at all its attacks", () => {
    expect(found([weapon("Maul", line("+5"))])).toEqual([]);
    expect(found([weapon("Maul", line("+7"))], { rules: "2024", attributes: { exhaustion: 1 } })).toEqual([]);
  });

  it("gives the reach of a feature, which has none of its own, to its activity", () => {
    expect(found([feature("Lash", "Melee Spell Attack: +5 to hit, reach 15 ft., one target.", [attack()])])).toEqual([
      [expect.stringMatching(/reach of 15 ft.*gives 5 ft/), expect.objectContaining({ [at("range.value")]: "15" })],
    ]);
  });

  it("finds the mode that the data lacks", () => {
    const text = "Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target.";
    const thrown = { modes: ["oneHanded", "thrown"], range: { reach: 5, value: 20, long: 60, units: "ft" } };
    expect(found([weapon("Harpoon", text)])).toEqual([
      [
        expect.stringMatching(/only the melee/),
        expect.objectContaining({ "system.properties": ["thr"], "system.range.value": 20, "system.range.long": 60 }),
      ],
    ]);
    expect(found([weapon("Harpoon", text, undefined, thrown)])).toEqual([]);
  });
});

it("notices Spellcasting without spells", () => {
  const casting = () => feature("Innate Spellcasting", "The brute can innately cast the following spells.");
  expect(found([casting()])).toEqual([[expect.stringMatching(/no spells/), undefined]]);
  expect(found([casting(), spell("Spark", 0, attack({ actionType: "rsak" }))])).toEqual([]);
});

describe("a damaging area with no limit", () => {
  const TEXT =
    "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one.";
  const belch = () => feature("Belch", TEXT, [saving("dex", 13, { damage: [["4d6", "fire"]], ...area("cone", 15) })]);
  const outcome = (items, more?) => {
    const { profile, disagreements } = read(items, more);
    return [profile.actions.find(({ id }) => id === "belch").oncePerFight, disagreements.length];
  };

  it("is used once a fight, with a notice", () => {
    expect(outcome([belch()])).toEqual([true, 1]);
  });

  it("is at will once the GM says so, or where a Multiattack names it", () => {
    const multiattack = feature("Multiattack", "The brute makes one Claw attack and uses Belch.", [utility()]);
    expect(outcome([belch()], corrected({ atWill: ["belch"] }))).toEqual([undefined, 0]);
    expect(outcome([belch(), weapon("Claw"), multiattack])).toEqual([undefined, 0]);
  });
});
