import { describe, expect, it } from "vitest";
import { attackDie, readDieRules } from "../../../src/dnd5e/read/die-rules.js";
import { getFullResolution } from "../../../src/engine/rules/odds/resolution.js";
import { saveModifiers } from "../../../src/engine/rules/odds/saving-throws.js";
import { fight, hero, monster, weapon } from "../../support/creatures.js";

const sheet = (system, dnd5e = {}) => ({ system, flags: { dnd5e } });

describe("what dnd5e does to a d20 by itself", () => {
  it("is nothing for a plain actor", () => expect(readDieRules(sheet({}))).toEqual({}));

  it("rerolls a halfling's 1 on every kind of roll", () => {
    const actor = sheet({}, { halflingLucky: true });
    const rules = [...Object.values(readDieRules(actor).dieRules), attackDie({ actor, ability: "str" }, "mwak")];
    expect(rules).toEqual(Array(12).fill({ lucky: true }));
  });

  it("joins a skill's mode with its ability's, and knows Reliable Talent", () => {
    const skills = { ste: { ability: "dex", value: 1, roll: { mode: -1 } }, acr: { ability: "dex", value: 0 } };
    const actor = sheet({ skills, abilities: { dex: { check: { roll: { mode: 1 } } } } }, { reliableTalent: true });
    expect(readDieRules(actor).dieRules).toEqual({ stealth: { minimum: 10 }, acrobatics: { mode: "advantage" } });
  });

  it("gives a war caster advantage on concentration alone", () => {
    const caster = hero("h", [0, 0], readDieRules(sheet({ attributes: { concentration: { roll: { mode: 1 } } } })));
    const modeOf = (cause) => saveModifiers(fight([caster]), caster, { abilities: ["con"], dc: 10 }, cause).mode;
    expect([modeOf({ concentration: true }), modeOf({})]).toEqual(["advantage", "normal"]);
  });

  it.each([
    ["dex", "rwak", 0.875],
    ["str", "rwak", 0.75],
    ["dex", "mwak", 0.5],
  ])("counts dnd5e 6's attack modes and Elven Accuracy: %s, %s, %f", (ability, actionType, chance) => {
    const actor = sheet({ rolls: { attack: { rwak: { mode: 1 } } } }, { elvenAccuracy: true });
    const plain = weapon("blade", { bonus: 5 });
    const action = { ...plain, attack: { ...plain.attack, die: attackDie({ actor, ability }, actionType) } };
    const [self, target] = [monster("m", [0, 0]), hero("h", [1, 0], { ac: 16 })];
    expect(getFullResolution(action, self, target, fight([self, target])).hitChance).toBeCloseTo(chance, 10);
  });
});
