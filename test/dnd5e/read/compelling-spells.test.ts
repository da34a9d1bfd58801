import { expect, it } from "vitest";
import { spellEffect, turnedEffect } from "../../../src/dnd5e/perform/effects/known-effects.js";
import { sayAction } from "../../../src/engine/wording/say-back.js";
import { textOf } from "../../../src/cli/texts.js";
import { profileOf, saving, spell } from "./sheet.js";

it.each([
  ["Dominate Person", /DC 13 Wisdom save with advantage, charmed; fights on the user's side.*when it takes damage/],
  ["Confusion", /roll 1d10: on 1, only moves.*on 2–6, does nothing.*on 7–8, only makes one melee attack/],
  ["Fear", /frightened; spends its turns moving away from the user and takes the Dash action/],
  ["Suggestion", /charmed; spends its turns moving away from the user \(until .*it takes damage/],
  ["Dissonant Whispers", /uses its reaction to move away/],
])("%s compels", (name, words) => {
  const duration = { units: "minute", value: 1 };
  const [action] = profileOf([spell(name, 1, saving("wis", 13), { duration })], { slots: [1] }).actions;
  expect(textOf(sayAction(action, []))).toMatch(words);
});

it("knows a Confusion or a Turn Undead that a person has applied", () => {
  expect(spellEffect("confusion").modifiers.map(({ kind }) => kind)).toEqual(["feature", "ability"]);
  expect(turnedEffect("channel-divinity-cleric", "Turned", ["frightened", "incapacitated"]).modifiers).toEqual([
    { kind: "compelled", to: "flee" },
  ]);
  expect(turnedEffect("channel-divinity-turn-undead", "Turned", []).modifiers[0]).toMatchObject({ dashes: true });
  expect(turnedEffect("channel-divinity-paladin", "Sacred Weapon", [])).toBeUndefined();
});
