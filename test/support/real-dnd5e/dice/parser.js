import { FunctionTerm, newRoll, NumericTerm, OperatorTerm, ParentheticalTerm, StringTerm } from "./terms.js";

const GROUP = String.raw`\d+|\(.*\)`;
const DICE = new RegExp(String.raw`^(${GROUP})?d(${GROUP})([a-z][a-z\d<>=]*)?$`, "i");

/** Splits at the separators that stand outside every bracket, and keeps them. */
function splitOutsideBrackets(text, separators) {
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

function parseOperand(text) {
  const [, body, flavor] = /^(.*?)\s*(?:\[([^\]]*)\])?$/s.exec(text);
  const options = flavor ? { flavor } : {};
  if (Number.isNumeric(body)) return new NumericTerm({ number: body, options });
  const call = /^(\w*)\((.*)\)$/s.exec(body);
  const dice = call?.[1].length > 1 && call[1] in Math ? null : DICE.exec(body);
  if (dice) {
    const amount = (part) => (part.startsWith("(") ? newRoll(part.slice(1, -1)) : Number(part));
    const modifiers = dice[3]?.match(/[a-z]+[^a-z]*/gi) ?? [];
    return new globalThis.CONFIG.Dice.terms.d({
      number: amount(dice[1] ?? "1"),
      faces: amount(dice[2]),
      modifiers,
      options,
    });
  }
  if (!call) return new StringTerm({ term: body, options });
  if (!call[1]) return new ParentheticalTerm({ term: call[2], options });
  const terms = splitOutsideBrackets(call[2], ",").filter((piece) => piece !== ",");
  return new FunctionTerm({ fn: call[1], terms, options });
}

/** A formula as a flat list of operands and operators. A run of signs, as in `1d6 + -1`, becomes one. */
export function parseTerms(formula) {
  const OPERATORS = "+-*/%";
  const isSign = (operator) => operator === "+" || operator === "-";
  const terms = [];
  for (const piece of splitOutsideBrackets(formula, OPERATORS)) {
    const last = terms.at(-1);
    if (isSign(piece) && isSign(last?.operator)) last.operator = piece === last.operator ? "+" : "-";
    else terms.push(OPERATORS.includes(piece) ? new OperatorTerm({ operator: piece }) : parseOperand(piece));
  }
  if (terms.at(-1) instanceof OperatorTerm) throw new Error(`"${formula}" ends in an operator.`);
  return terms[0]?.operator === "+" ? terms.slice(1) : terms;
}
