import { distributionOfDice } from "./dice-odds.js";
import { constant, mean, mix, type Distribution } from "./distribution.js";
import { BINARY, UNARY, type Expression } from "./expression.js";
import { parseFormula } from "./formula.js";
import { memoised } from "./memo.js";

/** The chance of each value. Values inside a formula need not be whole, as in `floor(1d6 / 2)`. */
type Outcomes = Map<number, number>;

function outcomesOf(expression: Expression, critical: boolean): Outcomes {
  const outcomes: Outcomes = new Map();
  const note = (value: number, chance: number): void => {
    if (chance > 0) outcomes.set(value, (outcomes.get(value) ?? 0) + chance);
  };
  if (expression.kind === "number") note(expression.value, 1);
  else if (expression.kind === "dice") {
    const { min, chances } = distributionOfDice(expression, critical);
    chances.forEach((chance, index) => note(min + index, chance));
  } else if (expression.kind === "unary") {
    const operate = UNARY[expression.operator];
    outcomesOf(expression.operand, critical).forEach((chance, value) => note(operate(value), chance));
  } else {
    const operate = BINARY[expression.operator];
    const rights = outcomesOf(expression.right, critical);
    outcomesOf(expression.left, critical).forEach((leftChance, left) => {
      rights.forEach((rightChance, right) => note(operate(left, right), leftChance * rightChance));
    });
  }
  return outcomes;
}

function compute(text: string, critical: boolean): Distribution {
  const outcomes = [...outcomesOf(parseFormula(text), critical)];
  return mix(outcomes.map(([value, chance]) => [chance, constant(Math.floor(value) || 0)]));
}

const normalOdds = memoised((text) => compute(text, false));
const criticalOdds = memoised((text) => compute(text, true));

/** The exact distribution of the total, rounded down. It may reach below 0. */
export function distributionOf(text: string, critical = false): Distribution {
  return critical ? criticalOdds(text) : normalOdds(text);
}

/** Decimals kept in an average, so that `2d6` is 7 and not 6.999999999999999. */
const PRECISION = 1e9;

export const averageOf: (text: string) => number = memoised(
  (text) => Math.round(mean(distributionOf(text)) * PRECISION) / PRECISION,
);
