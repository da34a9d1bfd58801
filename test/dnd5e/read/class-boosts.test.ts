import { describe, expect, it } from "vitest";
import { auraEffect } from "../../../src/dnd5e/perform/effects/known-effects.js";
import { getFullResolution } from "../../../src/engine/rules/odds/resolution.js";
import { Save, Then } from "../../../src/engine/model/build.js";
import { ScriptedTable } from "../../engine/rules/procedure/scripted-table.js";
import { fight, hero, monster, power } from "../../support/creatures.js";
import { activity, attack, feature, profileOf, saving, spell, utility, weapon } from "./sheet.js";

/** Every score is 14, and every attack +5. */
function character(items, rules = "2024") {
  const { actions, traits, resources } = profileOf(items, { type: "character", rules });
  return hero("a", [2, 5], { actions, traits, resources });
}

const bolt = (name = "Fire Bolt") => spell(name, 0, attack({ damage: [["1d10", "fire"]], actionType: "rsak" }));
const flame = () => spell("Sacred Flame", 0, saving("dex", 11, { onSave: "none", damage: [["1d8", "radiant"]] }));

describe("against AC 14 and no bonus to saves", () => {
  it.each([
    ["Fire Bolt", [bolt()], 0.65 * 5.5],
    ["Fire Bolt with Potent Cantrip", [bolt(), feature("Potent Cantrip")], 0.65 * 5.5 + 0.4 * 2.5],
    ["Sacred Flame with Potent Cantrip", [flame(), feature("Potent Cantrip")], 0.5 * 4.5 + 0.5 * 2],
    ["Sacred Flame with Potent Spellcasting", [flame(), feature("Potent Spellcasting")], 0.5 * 6.5],
  ])("%s deals what it should", (_, items, damage) => {
    const state = fight([character(items), monster("b", [6, 5])]);
    const [self, target] = state.combatants;
    expect(getFullResolution(self.profile.actions[0], self, target, state).expectedDamage).toBeCloseTo(damage);
  });
});

it.each([
  [4, [], 0.4],
  [5, [], 0.5],
  [4, [{ ...auraEffect("aura-of-protection"), key: "by hand", name: "" }], 0.5],
])("Aura of Protection: an ally at x = %i with the effects %j fails DC 11 with %f", (x, effects, chance) => {
  const [caster, ally] = [monster("b", [9, 5]), hero("c", [x, 5], {}, { effects })];
  const state = fight([character([feature("Aura of Protection")]), caster, ally]);
  const jolt = power("jolt", [
    { test: Save.against("wis", 11), outcomes: [Then.damage([{ formula: "1", type: "fire" }])] },
  ]);
  expect(getFullResolution(jolt, caster, ally, state).expectedDamage).toBeCloseTo(chance);
});

it("Repelling Blast pushes 10 ft, and Dark One's Blessing follows only a kill", () => {
  const blessing = feature("Dark Ones Blessing", "", [activity("heal", { damage: [["7", "temphp"]], cost: "" })]);
  const warlock = character([bolt("Eldritch Blast"), feature("Repelling Blast"), blessing]);
  const table = new ScriptedTable([warlock, monster("b", [6, 5], {}, { hp: 8 })]);
  const blast = () => table.use("a", warlock.profile.actions[0].key, ["b"], [15, 5]);
  blast();
  expect([table.of("b").position.x, table.of("a").temporaryHp]).toEqual([8, 0]);
  blast();
  expect(table.of("a").temporaryHp).toBe(7);
});

it("Retaliation strikes back at a neighbour that deals damage", () => {
  const table = new ScriptedTable([character([weapon("Axe"), feature("Retaliation")]), monster("b", [3, 5])]);
  table.use("b", "sword", ["a"], [15, 2, 15, 6]);
  expect([table.of("a").hp, table.of("b").hp]).toEqual([25, 21]);
});

it("Innate Sorcery gives advantage on spell attacks", () => {
  const sorcerer = character([bolt(), feature("Innate Sorcery", "", [utility("bonus")])]);
  const [cantrip, surge] = sorcerer.profile.actions;
  const table = new ScriptedTable([sorcerer, monster("b", [6, 5])]);
  table.use("a", surge.key);
  expect(getFullResolution(cantrip, table.of("a"), table.of("b"), table.state).hitChance).toBeCloseTo(1 - 0.4 ** 2);
});
