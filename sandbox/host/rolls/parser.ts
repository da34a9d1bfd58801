import { runningClient } from "../running.js";
import type { Roll } from "./roll.js";
import {
  FunctionTerm,
  NumericTerm,
  OperatorTerm,
  ParentheticalTerm,
  rollClass,
  type RollTerm,
  StringTerm,
} from "./terms.js";

const OPERATORS = "+-*/%";
const GROUP = String.raw`\d+|\(.*\)`;
const DICE = new RegExp(String.raw`^(${GROUP})?d(${GROUP})([a-z][a-z\d<>=]*)?$`, "i");

/** Splits at the separators that stand outside every bracket, and keeps them. */
function splitOutsideBrackets(text: string, separators: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("([".includes(character)) - Number(")]".includes(character));
    if (depth === 0 && separators.includes(character)) pieces.push(character, "");
    else pieces[pieces.length - 1] += character;
  }
  if (depth !== 0) throw new Error(`Unbalanced brackets in "${text}".`);
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

function parseOperand(text: string): RollTerm {
  const [, body = "", flavor] = /^(.*?)\s*(?:\[([^\]]*)\])?$/s.exec(text)!;
  const options = flavor ? { flavor } : {};
  if (body && !Number.isNaN(Number(body))) return new NumericTerm({ number: body, options });
  const [call, fn = "", inside = ""] = /^(\w*)\((.*)\)$/s.exec(body) ?? [];
  const dice = fn.length > 1 && fn in Math ? null : DICE.exec(body);
  if (dice) {
    const amount = (part: string): Roll | number =>
      part.startsWith("(") ? rollClass().create(part.slice(1, -1)) : Number(part);
    const modifiers = dice[3]?.match(/[a-z]+[^a-z]*/gi) ?? [];
    const { terms } = runningClient().config.Dice;
    return new terms.d({ number: amount(dice[1] ?? "1"), faces: amount(dice[2]!), modifiers, options });
  }
  if (!call) return new StringTerm({ term: body, options });
  if (!fn) return new ParentheticalTerm({ term: inside, options });
  const terms = splitOutsideBrackets(inside, ",").filter((piece) => piece !== ",");
  return new FunctionTerm({ fn, terms, options });
}

/** A formula as a flat list of operands and operators. A run of signs, as in `1d6 + -1`, becomes one. */
export function parseTerms(formula: string): RollTerm[] {
  const isSign = (operator?: string): boolean => operator === "+" || operator === "-";
  const terms: RollTerm[] = [];
  for (const piece of splitOutsideBrackets(formula, OPERATORS)) {
    const last = terms.at(-1);
    if (last instanceof OperatorTerm && isSign(piece) && isSign(last.operator))
      last.operator = piece === last.operator ? "+" : "-";
    else terms.push(OPERATORS.includes(piece) ? new OperatorTerm({ operator: piece }) : parseOperand(piece));
  }
  if (terms.at(-1) instanceof OperatorTerm) throw new Error(`"${formula}" ends in an operator.`);
  return terms[0] instanceof OperatorTerm && terms[0].operator === "+" ? terms.slice(1) : terms;
}
