import { beforeEach, expect, it } from "vitest";
import { TacticianError } from "../../src/engine/message.js";
import { localize } from "../../src/foundry/host/host.js";
import { correctionsFrom, formOf, riderForm } from "../../src/ui/corrections/correction-form.js";
import { speak } from "./speak.js";

const withRider = (typed) => ({
  routines: [],
  forbidden: [],
  riders: [{ ...riderForm({ action: "bite" }), ...typed }],
});

function faultOf(form) {
  try {
    correctionsFrom(form);
  } catch (error) {
    if (error instanceof TacticianError) return localize(error.detail);
    throw error;
  }
}

beforeEach(() => speak());

it("saves untouched corrections as they were", () => {
  const stored = {
    version: 1,
    multiattack: [[{ count: 2, options: ["claw", "bite"] }], [{ count: 1, options: ["tail"] }]],
    riders: [
      { action: "bite", save: { ability: "con", dc: 13, half: true }, damage: { formula: "2d6", type: "poison" } },
      { action: "claw", condition: "grappled", until: "escape", escapeDc: 14, maxSize: "lg" },
      { action: "tail", condition: "grappled", until: "escape" },
    ],
    forbidden: ["breath"],
    allowed: ["gaze"],
  };
  expect(correctionsFrom(formOf(stored))).toEqual(stored);
});

it("ignores spaces around what is typed", () => {
  const { riders } = correctionsFrom(withRider({ formula: " 1d6 ", type: "fire", ability: "dex", dc: " 12 " }));
  expect(riders).toEqual([
    { action: "bite", save: { ability: "dex", dc: 12, half: false }, damage: { formula: "1d6", type: "fire" } },
  ]);
});

it.each(["", "twelve", "0", "41", "12.5"])("names the field when the DC is %j", (dc) => {
  expect(faultOf(withRider({ condition: "prone", ability: "str", dc }))).toBe(
    "“DC” must be a whole number from 1 to 40.",
  );
});

it("names a formula that cannot be rolled", () => {
  expect(faultOf(withRider({ formula: "2x6" }))).toContain("2x6");
});

it.each([{}, { formula: "0" }, { ability: "str", dc: "12" }])("refuses a rider that does nothing: %j", (typed) => {
  expect(faultOf(withRider(typed))).toBe("The rider on bite needs damage or a condition.");
});
