import { diceRolled, type DiceTerm, type Expression } from "./expression.js";

export const MAX_FORMULA_LENGTH = 200;
export const MAX_DICE = 200;
export const MAX_FACES = 100;
/** The largest result of a formula or any part of it, on a critical hit. */
export const MAX_RESULT = 10_000;
/** Dice times faces, in a term that keeps, drops or explodes. */
const MAX_POOL = 200;
/** Explosions in one term. Unlimited dice stop here too, where the rest is vanishingly unlikely. */
export const MAX_EXPLOSIONS = 20;
/** Pairs of outcomes that an exact distribution may have to combine. */
const MAX_WORK = 1_000_000;

/** Upper bounds, for a critical hit. */
interface Size {
  readonly dice: number;
  readonly magnitude: number;
  readonly outcomes: number;
  readonly whole: boolean;
  readonly work: number;
}

function sizeOfDice(term: DiceTerm): Size {
  const rolled = diceRolled(term, true) + (term.pool?.kind === "explode" ? term.pool.limit : 0);
  const highest = Math.max(term.faces, ...term.rules.map((rule) => (rule.kind === "clamp" ? rule.faces.low : 0)));
  const magnitude = rolled * highest;
  const tooLarge = term.faces > MAX_FACES || (term.pool && term.count * term.faces > MAX_POOL);
  return { dice: term.count, magnitude, outcomes: magnitude + 1, whole: true, work: tooLarge ? Infinity : 0 };
}

function sizeOf(expression: Expression): Size {
  if (expression.kind === "dice") return sizeOfDice(expression);
  if (expression.kind === "number") {
    const { value } = expression;
    return { dice: 0, magnitude: Math.abs(value), outcomes: 1, whole: Number.isInteger(value), work: 0 };
  }
  if (expression.kind === "unary") {
    const size = sizeOf(expression.operand);
    const rounds = expression.operator !== "negate" && expression.operator !== "abs";
    return { ...size, magnitude: Math.ceil(size.magnitude), whole: size.whole || rounds };
  }
  const { operator } = expression;
  const left = sizeOf(expression.left);
  const right = sizeOf(expression.right);
  // A divisor never holds dice, so its magnitude is its value.
  const magnitude =
    operator === "*"
      ? left.magnitude * right.magnitude
      : operator === "/"
        ? left.magnitude / right.magnitude
        : left.magnitude + right.magnitude;
  const whole = left.whole && right.whole && operator !== "/";
  const pairs = left.outcomes * right.outcomes;
  const fits = left.magnitude <= MAX_RESULT && right.magnitude <= MAX_RESULT;
  return {
    dice: left.dice + right.dice,
    magnitude,
    outcomes: whole ? Math.min(pairs, 2 * magnitude + 1) : pairs,
    whole,
    work: fits ? left.work + right.work + pairs : Infinity,
  };
}

export function isWithinLimits(expression: Expression): boolean {
  const { dice, magnitude, work } = sizeOf(expression);
  return dice <= MAX_DICE && magnitude <= MAX_RESULT && work <= MAX_WORK;
}
