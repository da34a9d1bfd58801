import { describe, expect, it } from "vitest";
import { chanceOfCheck, chanceToWinContest } from "../../../src/engine/rules/odds/checks.js";
import { calculateHitChance, chanceToReach } from "../../../src/engine/rules/odds/d20.js";
import { damageTaken } from "../../../src/engine/rules/odds/damage.js";
import { getFullResolution } from "../../../src/engine/rules/odds/resolution.js";
import { Referee } from "../../../src/engine/simulation/referee.js";
import { fight, hero, monster, power, profile, weapon } from "../../support/creatures.js";
import { Grant, If, Save, Then } from "../../../src/engine/model/build.js";

function resolve(action, { attacker = {}, target = {}, targetState = {}, at = [1, 0], rules } = {}) {
  const [self, other] = [
    monster("self", [0, 0], { actions: [action], ...attacker }),
    hero("other", at, target, targetState),
  ];
  return getFullResolution(action, self, other, fight([self, other], { size: [40, 4], rules }));
}

const fireball = power(
  "fireball",
  [
    {
      test: Save.of({ abilities: ["dex"], dc: 15, half: true }),
      outcomes: [Then.damage([{ formula: "8d6", type: "fire" }])],
    },
  ],
  { spellLevel: 3 },
);

describe("the d20", () => {
  it.each([
    ["+5 against AC 14", 14, 5, "normal", 0.6],
    ["the same with advantage", 14, 5, "advantage", 0.84],
    ["the same with disadvantage", 14, 5, "disadvantage", 0.36],
    ["a natural 1 always misses", 2, 10, "normal", 0.95],
    ["disadvantage on 95%", 2, 10, "disadvantage", 0.9025],
    ["a natural 20 always hits", 30, 0, "normal", 0.05],
  ])("%s", (_, ac, bonus, mode, chance) => expect(calculateHitChance(ac, bonus, mode)).toBeCloseTo(chance, 10));

  it("adds 12.5 points for Bless", () => expect(calculateHitChance(13, 5, "normal", "1d4")).toBeCloseTo(0.775, 10));

  it.each([
    [15, 4, 0.5],
    [15, 2, 0.4],
    [25, 2, 0],
    [5, 4, 1],
  ])("makes a DC %i save at +%i with chance %f, unclamped", (dc, bonus, chance) =>
    expect(chanceToReach(dc, bonus, "normal")).toBeCloseTo(chance, 10),
  );

  it("gives a tied contest to the defender", () => {
    const plain = hero("h", [0, 0], { skills: { athletics: 0 } });
    expect(chanceToWinContest(fight([plain]), plain, "athletics", plain, "athletics")).toBeCloseTo(190 / 400, 10);
  });

  it.each([
    ["normal", { lucky: true }, 0.5 + 0.5 / 20],
    ["advantage", { lucky: true }, 0.75 + 0.5 / 400],
    ["disadvantage", { lucky: true }, 0.25 + (0.5 * 39) / 400],
    ["advantage", { elvenAccuracy: true }, 0.875],
    ["disadvantage", { elvenAccuracy: true }, 0.25],
    ["normal", { minimum: 10 }, 0.5],
    ["normal", { minimum: 11 }, 1],
    ["normal", { maximum: 10 }, 0],
  ])("rolls an 11 in mode %s under %o with chance %f, as the referee does", (mode, die, chance) => {
    expect(chanceToReach(11, 0, mode, undefined, die)).toBeCloseTo(chance, 10);
    const state = fight([hero("h", [0, 0], { skills: { stealth: 0 }, dieRules: { stealth: die } })]);
    let reached = 0;
    for (let throws = 0; throws < 20 ** 3; throws++) {
      const dice = [1, 20, 400].map((place) => (Math.floor(throws / place) % 20) + 1);
      const referee = new Referee(state, () => dice.shift(), undefined);
      reached += Number(referee.rollCheck({ id: "h", skill: "stealth", mode }).total >= 11);
    }
    expect(reached / 20 ** 3).toBeCloseTo(chance, 10);
  });

  it("counts the mode that the sheet gives a check", () => {
    const armored = hero("h", [0, 0], { skills: { stealth: 0 }, dieRules: { stealth: { mode: "disadvantage" } } });
    expect(chanceOfCheck(fight([armored]), armored, "stealth", 11)).toBeCloseTo(0.25, 10);
  });
});

describe("expected damage", () => {
  it("is 3.75 for a 1d6+2 scimitar at 65%, with critical hits", () => {
    const { hitChance, expectedDamage } = resolve(weapon("scimitar", { bonus: 4, damage: "1d6 + 2" }), {
      target: { ac: 12 },
    });
    expect([hitChance, expectedDamage]).toEqual([expect.closeTo(0.65), expect.closeTo(3.75, 10)]);
  });

  it("is 2.71 for 1d8+3 at long range", () => {
    const { hitChance, expectedDamage } = resolve(weapon("bow", { range: 80, longRange: 320 }), { at: [20, 0] });
    expect([hitChance, expectedDamage]).toEqual([expect.closeTo(0.36), expect.closeTo(0.36 * 7.5 + 0.0025 * 4.5, 10)]);
  });

  it("is 20.875 for a Fireball at DC 15 against +4, as halves round down", () => {
    const { failChance, expectedDamage } = resolve(fireball, { target: { saves: { dex: 4 } } });
    expect([failChance, expectedDamage]).toEqual([expect.closeTo(0.5), expect.closeTo(20.875, 10)]);
  });

  it("is a quarter of the dice, rounded down twice, on a save with resistance", () => {
    const splash = power("splash", [
      {
        test: Save.of({ abilities: ["dex"], dc: 1, half: true }),
        outcomes: [Then.damage([{ formula: "1d8", type: "fire" }])],
      },
    ]);
    expect(resolve(splash, { target: { resistances: [{ type: "fire" }] } }).expectedDamage).toBeCloseTo(
      (0 * 3 + 1 * 4 + 2) / 8,
      10,
    );
  });

  it("is half on a failure and none on a success with Evasion", () => {
    const target = {
      saves: { dex: 4 },
      traits: [{ id: "evasion", name: "Evasion", modifiers: [Grant.feature("evasion")] }],
    };
    expect(resolve(fireball, { target }).expectedDamage).toBeCloseTo(0.5 * 13.75, 10);
  });

  it("does not double the dice of a rider that has a save", () => {
    const poison = { test: Save.against("con", 11), outcomes: [Then.damage([{ formula: "2d6", type: "poison" }])] };
    expect(resolve(weapon("sting", { riders: [poison] })).expectedDamage).toBeCloseTo(
      0.6 * (7.5 + 0.5 * 7) + 0.05 * 4.5,
      10,
    );
  });

  it("knocks prone only after a hit, and then a failed save", () => {
    const prone = { id: "prone", name: "", conditions: ["prone"], ends: [] };
    const rider = { test: Save.against("str", 13), outcomes: [Then.effect(prone)] };
    expect(resolve(weapon("bite", { riders: [rider] })).impacts[1].chance).toBeCloseTo(0.6 * 0.6, 10);
    expect(resolve(weapon("bite", { riders: [{ outcomes: [Then.effect(prone)] }] })).impacts[1].chance).toBeCloseTo(
      0.6,
      10,
    );
  });

  it.each([
    ["med", 2],
    ["lg", 1],
  ])("applies a rider for Medium or smaller to a %s target: %i impacts", (size, count) => {
    const rider = { if: [If.size("med")], outcomes: [Then.damage([{ formula: "1", type: "" }])] };
    expect(resolve(weapon("bite", { riders: [rider] }), { target: { size } }).impacts).toHaveLength(count);
  });
});

describe("saving throws", () => {
  it.each(["paralyzed", "stunned", "unconscious", "petrified"])("a %s creature fails Dexterity saves", (status) => {
    expect(resolve(fireball, { target: { saves: { dex: 20 } }, targetState: { statuses: [status] } }).failChance).toBe(
      1,
    );
  });

  it.each([
    ["restrained", 0.75],
    ["dodging", 0.25],
    ["coverHalf", 0.4],
  ])("a %s creature fails a 50%% Dexterity save with chance %f", (status, chance) => {
    expect(
      resolve(fireball, { target: { saves: { dex: 4 } }, targetState: { statuses: [status] } }).failChance,
    ).toBeCloseTo(chance, 10);
  });

  it("Magic Resistance helps against spells alone", () => {
    const traits = [
      {
        id: "magic-resistance",
        name: "",
        modifiers: [Grant.roll({ on: "save", if: [If.is("magical")], mode: "advantage" })],
      },
    ];
    const target = { saves: { dex: 4 }, traits };
    expect(resolve(fireball, { target }).failChance).toBeCloseTo(0.25);
    expect(resolve({ ...fireball, spellLevel: undefined }, { target }).failChance).toBeCloseTo(0.5);
  });
});

describe("damage taken", () => {
  const golem = profile({
    resistances: [{ type: "slashing", bypasses: ["mgc"] }],
    immunities: [{ type: "poison" }],
    vulnerabilities: [{ type: "thunder" }],
  });
  it.each([
    [[{ amount: 7, type: "slashing" }], 1, 3],
    [[{ amount: 7, type: "slashing", properties: ["mgc"] }], 1, 7],
    [[{ amount: 7, type: "poison" }], 1, 0],
    [[{ amount: 7, type: "thunder" }], 1, 14],
    [
      [
        { amount: 7, type: "fire" },
        { amount: 7, type: "cold" },
      ],
      0.5,
      7,
    ],
  ])("%j at factor %f is %i", (parts, factor, taken) => expect(damageTaken(golem, parts, factor)).toBe(taken));
});
