import { describe, expect, it } from "vitest";
import { Save, Then } from "../../../src/engine/model/build.js";
import { playFight } from "../../../src/engine/simulation/fight.js";
import { focus } from "../../../src/engine/simulation/policies/focus.js";
import { ANSWERED } from "../../../src/engine/scoring/weights.js";
import { fight, hero, monster, power, profile, weapon } from "../../support/creatures.js";
import { plan } from "../planning/first-plan.js";
import { cast, sphere } from "../rules/spells/support.js";

const bow = weapon("bow", { damage: "10", range: 150, longRange: 600 });
const shield = cast("shield", undefined, { cost: "reaction" });
const counterspell = cast("counterspell", undefined, { level: 3, cost: "reaction" });
const bolt = (id, spellLevel) =>
  power(id, [{ outcomes: [Then.damage([{ formula: "10", type: "force" }])] }], { spellLevel, range: 120 });
const BLIND = { weights: { foresight: 0 } };

const mage = (reaction, more, at = [9, 1]) => hero("mage", at, { maxHp: 200, actions: [bow, reaction] }, more);
const caster = (action, int = 18) =>
  monster(
    "a",
    [1, 1],
    { speed: 0, actions: [action], abilities: { ...profile().abilities, int } },
    { temperament: undefined },
  );
const expectedDamage = (...creatures) => plan(creatures, { options: { lethality: "ruthless" } }).terms.damage;

describe("an enemy's Shield", () => {
  // +5 hits AC 14 on a 9 and AC 19 on a 14.
  const shielded = 10 * (0.6 - ANSWERED.guard * 0.25);

  it.each([
    ["the cunning", 18, {}, shielded],
    ["nobody once the reaction is spent", 18, { reactionUsed: true }, 6],
    ["no ordinary mind beforehand", 10, {}, 6],
    ["an ordinary mind that has seen it", 10, { marks: ["shown:shield"] }, shielded],
    ["no beast, ever", 3, { marks: ["shown:shield"] }, 6],
  ])("is expected by %s", (_, int, state, damage) => {
    expect(expectedDamage(caster(bow, int), mage(shield, state))).toBeCloseTo(damage);
  });

  it("leaves the odds shown as they are rolled", () => {
    expect(plan([caster(bow), mage(shield)]).actions[0].odds).toMatchObject([
      { hitChance: expect.closeTo(0.6), expectedDamage: expect.closeTo(6) },
    ]);
  });

  it("turns Magic Missile on someone else", () => {
    const creatures = [
      caster(bolt("magic-missile", 1)),
      mage(shield),
      hero("b", [9, 3], { maxHp: 220, actions: [bow] }),
    ];
    expect([plan(creatures, {}, BLIND).targets, plan(creatures).targets]).toEqual([["mage"], ["b"]]);
  });

  it("is noted when it is cast", () => {
    const setup = { seed: 1, policies: { monsters: focus, party: focus } };
    const { state } = playFight(fight([monster("a", [1, 1], { maxHp: 99, actions: [bow] }), mage(shield)]), setup);
    expect(state.combatants[1].marks).toContain("shown:shield");
  });
});

describe("an enemy's Counterspell", () => {
  it.each([
    ["a spell of its level", 3, [9, 1], 1 - ANSWERED.counter],
    // +3 against DC 14 succeeds half the time.
    ["a higher one", 4, [9, 1], 1 - ANSWERED.counter / 2],
    ["no cantrip", 0, [9, 1], 1],
    ["nothing beyond 60 ft", 3, [14, 1], 1],
  ])("is expected to stop %s", (_, level, at, share) => {
    expect(expectedDamage(caster(bolt("bolt", level)), mage(counterspell, {}, at))).toBeCloseTo(10 * share);
  });
});

describe("an enemy's disabling area", () => {
  const trance = { id: "trance", name: "", conditions: ["stunned"], ends: [] };
  const pattern = power(
    "pattern",
    [{ test: Save.of({ abilities: ["wis"], dc: 17 }), outcomes: [Then.effect(trance)] }],
    {
      targeting: sphere(10),
    },
  );

  it("makes a side spread out", () => {
    const creatures = [
      monster("a", [4, 6], { actions: [bow] }),
      monster("friend", [4, 7], { actions: [bow] }),
      hero("mage", [20, 6], { maxHp: 90, actions: [pattern] }),
      hero("guard", [21, 6], { maxHp: 90, speed: 0 }),
    ];
    expect(plan(creatures, {}, BLIND).feetFrom("friend")).toBeLessThanOrEqual(10);
    expect(plan(creatures).feetFrom("friend")).toBeGreaterThan(20);
  });
});
