import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { add, constant, mapValues, maxOf, mean, mix } from "../../../src/engine/dice/distribution.js";
import { parseFormula, splitByFlavor } from "../../../src/engine/dice/formula.js";
import { averageOf, distributionOf } from "../../../src/engine/dice/odds.js";
import { rollFormula } from "../../../src/engine/dice/roll.js";
import { TacticianError } from "../../../src/engine/message.js";

const SEEDED = { seed: 20, numRuns: 200 };

/** Every way that the dice can fall, through the roller. */
function enumerate(formula: string, critical: boolean) {
  const chances = new Map<number, number>();
  const visit = (faces: number[], chance: number) => {
    let used = 0;
    let wanted = 0;
    const total = rollFormula(formula, (sides) => faces[used++] ?? ((wanted ||= sides), sides), critical);
    if (!wanted) chances.set(total, (chances.get(total) ?? 0) + chance);
    for (let face = 1; face <= wanted; face++) visit([...faces, face], chance / wanted);
  };
  visit([], 1);
  return chances;
}

describe("averages", () => {
  it.each([
    ["1d6 + 2", 5.5],
    ["d10 + 5", 10.5],
    ["1d6 + -1", 2.5],
    ["- 1d4", -2.5],
    ["+1d4", 2.5],
    ["7", 7],
    [" 2D6\u00a0−\u00a01 ", 6],
    ["2d6min3", 8],
    ["1d6max2", 11 / 6],
    ["2d6r<=2", 25 / 3],
    ["1d6rr<3", 4.5],
    ["1d4r", 2.875],
    ["2d20kh", 13.825],
    ["2d20kl", 7.175],
    ["4d6dl", 15869 / 1296],
    ["4d6kh3", 15869 / 1296],
    ["(floor(2 / 2))d8", 4.5],
    ["floor(5/2)d6", 7],
    ["(floor((11 + 1) / 6))d8[radiant]", 9],
    ["(3 - 3)d8 + 2", 2],
    ["1d(2 + 4)", 3.5],
    ["max(1, 2 + 1) + min(4, 9, 5)", 7],
    ["ceil(5 / 2)", 3],
    ["floor(1d6 / 2)", 1.5],
    ["1d6 / 2", 1.5],
    ["10 * 1d4[minutes]", 25],
    ["1 + 2 * 3 - 4 - 1", 2],
    ["max(1, 1d4 - 2)", 1.25],
    ["1d6x", 4.2],
    ["1d8x1=8", 4.5 + 4.5 / 8],
    ["2d8x1=8", 9 + (4.5 * 15) / 64],
  ])("%s is %d", (formula, average) => expect(averageOf(formula)).toBeCloseTo(average, 8));

  it("doubles the dice of a critical hit, but not its numbers", () => {
    const critical = distributionOf("1d8 + 2d6min3 + 3", true);
    expect([critical.min, maxOf(critical)]).toEqual([17, 43]);
    expect(mean(critical)).toBeCloseTo(28);
  });
});

describe("distributions", () => {
  it("has 2d6 reach 10 in 6 of 36 cases", () => {
    const { min, chances } = add(distributionOf("1d6"), distributionOf("1d6"));
    expect([min, ...chances.map((chance) => Math.round(36 * chance))]).toEqual([2, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  });

  it("gives 20.875 for a Fireball that half of its targets halve", () => {
    const full = distributionOf("8d6");
    const half = mapValues(full, (damage) => Math.floor(damage / 2));
    expect(
      mean(
        mix([
          [0.5, full],
          [0.5, half],
          [0, constant(999)],
        ]),
      ),
    ).toBeCloseTo(20.875);
  });

  it("equals the count of every way that the roller's dice can fall", () => {
    const dice = fc.constantFrom("1d4", "2d2", "1d3r1", "1d4min2", "1d3min2r2", "2d2kh", "2d3dh", "1d2x2=2", "3");
    const formula = fc
      .tuple(fc.constantFrom("", "floor", "ceil", "abs"), dice, fc.constantFrom("+", "-", "*", "/ 2 +"), dice)
      .map(([name, left, operator, right]) => `${name}(${left} ${operator} ${right})`);
    const agrees = (text: string, critical: boolean) => {
      const { min, chances } = distributionOf(text, critical);
      const counted = enumerate(text, critical);
      chances.forEach((chance, index) => expect(chance).toBeCloseTo(counted.get(min + index) ?? 0, 10));
      expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 10);
    };
    fc.assert(fc.property(formula, fc.boolean(), agrees), { ...SEEDED, numRuns: 60 });
  });
});

describe("flavours", () => {
  it("groups the summands by their flavour", () => {
    expect(splitByFlavor("1d8 + 1d6[Fire] + 3 - 1[fire] + (1d4 + 1)[cold]")).toEqual([
      { formula: "1d8 + 3", flavor: undefined },
      { formula: "1d6 - 1", flavor: "fire" },
      { formula: "(1d4 + 1)", flavor: "cold" },
    ]);
  });
});

describe("refusals", () => {
  it.each([
    ["", "incomplete"],
    ["1d6 +", "incomplete"],
    ["(1d6", "incomplete"],
    ["1d6 + @mod", "unexpected"],
    ["1d6 2", "unexpected"],
    ["1d0", "unexpected"],
    ["(1d4)d6", "unexpected"],
    ["(1 - 2)d6", "unexpected"],
    ["1.5d6", "unexpected"],
    ["6 / 1d4", "unexpected"],
    ["1 / 0", "unexpected"],
    ["1d6rr<7", "unexpected"],
    ["5d6cs>3", "unexpected"],
    ["1d6r1x", "unexpected"],
    ["1d6ro1", "unexpected"],
    ["201d4", "tooLarge"],
    ["1d101", "tooLarge"],
    ["99999999999d6", "tooLarge"],
    ["1d6 * 99999", "tooLarge"],
    ["50d20kh", "tooLarge"],
    ["20d20 * 20d20 * 0", "tooLarge"],
    ["1+".repeat(100) + "1", "tooLong"],
  ])("refuses %j as %s", (formula, cause) => expect(() => parseFormula(formula)).toThrow(`Dice.${cause}`));

  it("either refuses a text or rolls it within its distribution", () => {
    const pieces = [
      "1",
      "20",
      "0",
      "1d6",
      "2d8",
      "d",
      "+",
      "-",
      "*",
      "/",
      "(",
      ")",
      "max(",
      "floor(",
      ",",
      "kh",
      "x",
      "r",
      "min2",
      "<",
      "[a]",
      " ",
      ".",
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((parts) => parts.join(""));
    const isSound = (formula: string) => {
      try {
        parseFormula(formula);
      } catch (error) {
        return error instanceof TacticianError;
      }
      let turn = 0;
      const total = rollFormula(formula, (faces) => (turn++ % faces) + 1);
      const { min, chances } = distributionOf(formula);
      return chances[total - min]! > 0 && Math.abs(chances.reduce((sum, chance) => sum + chance) - 1) < 1e-9;
    };
    fc.assert(fc.property(fc.oneof(text, fc.string()), isSound), { ...SEEDED, numRuns: 3000 });
  });
});
