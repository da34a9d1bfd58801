import { BINARY, clamp, covers, diceKept, diceRolled, UNARY, type DiceTerm, type Expression } from "./expression.js";
import { parseFormula } from "./formula.js";

export type RollDie = (faces: number) => number;

function rollOne({ faces, rules }: DiceTerm, rollDie: RollDie): number {
  let face = rollDie(faces);
  for (const rule of rules) {
    if (rule.kind === "clamp") face = clamp(rule.faces, face);
    else if (covers(rule.faces, face)) {
      do face = rollDie(faces);
      while (rule.repeats && covers(rule.faces, face));
    }
  }
  return face;
}

function rollTerm(term: DiceTerm, rollDie: RollDie, critical: boolean): number {
  const { pool } = term;
  const rolled = diceRolled(term, critical);
  let faces: number[] = [];
  for (let explosions = 0; faces.length < rolled + explosions;) {
    const face = rollOne(term, rollDie);
    faces.push(face);
    if (pool?.kind === "explode" && explosions < pool.limit && covers(pool.faces, face)) explosions++;
  }
  if (pool && pool.kind !== "explode") {
    const { highest, count } = diceKept(pool, rolled);
    faces = faces.sort((first, second) => (highest ? second - first : first - second)).slice(0, count);
  }
  return faces.reduce((sum, face) => sum + face, 0);
}

function evaluate(expression: Expression, rollDie: RollDie, critical: boolean): number {
  switch (expression.kind) {
    case "number":
      return expression.value;
    case "dice":
      return rollTerm(expression, rollDie, critical);
    case "unary":
      return UNARY[expression.operator](evaluate(expression.operand, rollDie, critical));
    case "binary": {
      const left = evaluate(expression.left, rollDie, critical);
      return BINARY[expression.operator](left, evaluate(expression.right, rollDie, critical));
    }
  }
}

/** The total, rounded down. It may be negative. */
export function rollFormula(text: string, rollDie: RollDie, critical = false): number {
  return Math.floor(evaluate(parseFormula(text), rollDie, critical)) || 0;
}
