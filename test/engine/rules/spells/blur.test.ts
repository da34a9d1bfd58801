import { describe, expect, it } from "vitest";
import { getFullResolution } from "../../../../src/engine/rules/odds/resolution.js";
import { fight, hero, monster, weapon } from "../../../support/creatures.js";
import { cast, EDITIONS, effectOf } from "./support.js";

describe.each(EDITIONS)("Blur (%s), against +5 on AC 14", (rules) => {
  it.each([
    [{}, 5, 0.36],
    [{ darkvision: 60, tremorsense: 60 }, 5, 0.36],
    [{ blindsight: 10 }, 10, 0.6],
    [{ blindsight: 10 }, 15, 0.36],
    [{ truesight: 15 }, 15, 0.6],
    [{ truesight: 15 }, 20, 0.36],
  ])("with the senses %j at %i ft is hit with %f", (senses, feet, chance) => {
    const attacker = monster("a", [0, 0], {
      senses: { darkvision: 0, blindsight: 0, tremorsense: 0, truesight: 0, ...senses },
    });
    const target = hero("b", [feet / 5, 0], {}, { effects: [effectOf(cast("blur", undefined, { rules }), "b")] });
    const state = fight([attacker, target], { rules });
    expect(getFullResolution(weapon("pike", { range: 20 }), attacker, target, state).hitChance).toBeCloseTo(chance);
  });
});
