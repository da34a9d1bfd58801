import { describe, expect, it } from "vitest";
import { isVerbal } from "../../../src/engine/rules/creature/speech.js";
import { activity, feature, profileOf, saving, spell } from "./sheet.js";

const spark = (properties, more = {}) =>
  spell("Spark", 0, saving("con", 13, { damage: [["1d8", "fire"]] }), { properties: new Set(properties), ...more });
const STRIPS = { properties: new Set(["vocal", "somatic", "material"]) };
const speaks = (...items) => isVerbal(profileOf(items).actions.find(({ id }) => id === "spark"));

describe("a verbal component", () => {
  it("is read from the spell", () => {
    expect([speaks(spark(["vocal", "somatic"])), speaks(spark(["somatic"]))]).toEqual([true, false]);
  });

  it.each([
    ["requiring no components", "innate", false],
    ["requiring no components", "spell", true],
    ["requiring no material components", "innate", true],
    ["requiring only verbal components", "atwill", true],
  ])("with Innate Spellcasting %s, on a spell of the method %s: %s", (text, method, verbal) => {
    expect(
      speaks(feature("Innate Spellcasting", `It knows these spells, ${text}.`), spark(["vocal"], { method })),
    ).toBe(verbal);
  });

  it.each([
    ["It casts Spark, requiring no spell components.", ["vocal"], undefined, false],
    ["It casts Spark.", ["vocal"], undefined, true],
    ["It casts Spark.", [], ["vocal"], true],
    ["It uses Spellcasting to cast Spark.", [], ["vocal"], true],
    ["It uses Spellcasting to cast Spark.", [], ["somatic"], false],
    ["It casts Spark, requiring no Material components.", [], undefined, true],
  ])("of “%s”, with %j left of %j: %s", (text, left, stored, verbal) => {
    const cachedSpell = { ...spark(left), _source: stored && { system: { properties: stored } } };
    expect(speaks(feature("Kindle", text, [activity("cast", { cachedSpell, spell: STRIPS })]))).toBe(verbal);
  });

  it("is as the data says for a magic item", () => {
    const cast = activity("cast", { cachedSpell: spark([]), spell: STRIPS });
    expect(speaks(feature("Rod", "It casts Spark.", [cast], { type: "equipment", equipped: true }))).toBe(false);
  });
});
