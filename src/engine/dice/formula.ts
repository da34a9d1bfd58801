import { message, TacticianError } from "../message.js";
import { BINARY, UNARY } from "./expression.js";
import type { DiceTerm, DieRule, Expression, FaceRange, PoolRule } from "./expression.js";
import { isWithinLimits, MAX_DICE, MAX_EXPLOSIONS, MAX_FACES, MAX_FORMULA_LENGTH, MAX_RESULT } from "./limits.js";
import { memoised } from "./memo.js";

const FLAVOR = /\[([^[\]]*)\]/y;
const NUMBER = /\d+(\.\d+)?|\.\d+/y;
const FUNCTION = /(floor|ceil|round|trunc|abs|min|max)\s*\(/y;
const SIGN = /[+-]/y;
const CLAMP = /(min|max)(\d+)/y;
/** Foundry's form: a lone number is the face; before a comparison it is a limit. */
const REROLL = /(rr?)(?:(<=|>=|<|>|=)?(\d+))?/y;
const EXPLODE = /x(?:(?:(\d+)?(<=|>=|<|>|=))?(\d+))?/y;
const KEEP = /([kd])([hl]?)(\d*)/y;

const number = (value: number): Expression => ({ kind: "number", value });

function unary(operator: keyof typeof UNARY, operand: Expression): Expression {
  return operand.kind === "number" ? number(UNARY[operator](operand.value)) : { kind: "unary", operator, operand };
}

function binary(operator: keyof typeof BINARY, left: Expression, right: Expression): Expression {
  if (left.kind === "number" && right.kind === "number") return number(BINARY[operator](left.value, right.value));
  return { kind: "binary", operator, left, right };
}

function facesMatching(comparison: string | undefined, face: number): FaceRange {
  if (comparison?.startsWith("<")) return { low: 1, high: comparison === "<" ? face - 1 : face };
  if (comparison?.startsWith(">")) return { low: comparison === ">" ? face + 1 : face, high: Infinity };
  return { low: face, high: face };
}

/** Recursive descent over the part of Foundry's formulas that has an exact distribution. It refuses the rest. */
class Parser {
  /** The outermost summands, each with its sign. */
  readonly summands: { text: string; flavor: string | undefined }[] = [];
  readonly expression: Expression;
  readonly #original: string;
  readonly #text: string;
  #at = 0;
  #flavor: string | undefined;

  constructor(text: string) {
    if (text.length > MAX_FORMULA_LENGTH) {
      throw new TacticianError(message("Dice.tooLong", { length: text.length, limit: MAX_FORMULA_LENGTH }));
    }
    this.#original = text;
    this.#text = text.toLowerCase().replace(/[−–]/g, "-").replace(/×/g, "*");
    this.expression = this.#sum(true);
    if (this.#text.slice(this.#at).trim()) this.#refuse();
    if (!isWithinLimits(this.expression)) {
      const limits = { dice: MAX_DICE, faces: MAX_FACES, result: MAX_RESULT };
      throw new TacticianError(message("Dice.tooLarge", { formula: text, ...limits }));
    }
  }

  #refuse(at = this.#at): never {
    const formula = this.#original;
    const rest = formula.slice(at).trim();
    throw new TacticianError(
      rest ? message("Dice.unexpected", { formula, rest }) : message("Dice.incomplete", { formula }),
    );
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  /** Spaces may stand between terms, but not inside a dice term. */
  #next(pattern: RegExp): RegExpExecArray | null {
    this.#match(/\s+/y);
    return this.#match(pattern);
  }

  #sum(outermost = false): Expression {
    let sum: Expression | undefined;
    do {
      const start = this.#at;
      if (outermost) this.#flavor = undefined;
      const summand = this.#product();
      if (outermost) this.summands.push({ text: this.#text.slice(start, this.#at), flavor: this.#flavor });
      sum = sum ? binary("+", sum, summand) : summand;
    } while (this.#next(/(?=[+-])/y));
    return sum;
  }

  #product(): Expression {
    let product = this.#signed();
    for (let found; (found = this.#next(/[*/]/y));) {
      const start = this.#at;
      const factor = this.#signed();
      if (found[0] === "/" && (factor.kind !== "number" || factor.value === 0)) this.#refuse(start - 1);
      product = binary(found[0] as "*" | "/", product, factor);
    }
    return product;
  }

  #signed(): Expression {
    const sign = this.#next(SIGN);
    if (sign) return sign[0] === "-" ? unary("negate", this.#signed()) : this.#signed();
    const start = this.#at;
    let term = this.#match(/(?=d)/y) ? number(1) : this.#atom();
    if (this.#match(/d/y)) term = this.#dice(this.#wholeNumber(term, start));
    const flavor = this.#next(FLAVOR)?.[1]?.trim();
    if (flavor) this.#flavor = flavor;
    return term;
  }

  #atom(): Expression {
    const digits = this.#match(NUMBER);
    if (digits) return number(Number(digits[0]));
    const name = this.#match(FUNCTION)?.[1];
    if (!name && !this.#match(/\(/y)) this.#refuse();
    let inner = this.#sum();
    if (name === "min" || name === "max") {
      while (this.#next(/,/y)) inner = binary(name, inner, this.#sum());
    } else if (name) inner = unary(name as keyof typeof UNARY, inner);
    if (!this.#next(/\)/y)) this.#refuse();
    return inner;
  }

  #wholeNumber(expression: Expression, start: number): number {
    if (expression.kind !== "number" || !Number.isInteger(expression.value) || expression.value < 0) {
      this.#refuse(start);
    }
    return expression.value;
  }

  #dice(count: number): DiceTerm {
    const start = this.#at;
    const faces = this.#wholeNumber(this.#atom(), start);
    if (faces === 0) this.#refuse(start);
    const rules: DieRule[] = [];
    for (let rule; (rule = this.#dieRule(faces));) rules.push(rule);
    // The dice that an explosion adds would escape the earlier rules, so it stands alone.
    const pool = this.#keep() ?? (rules.length === 0 ? this.#explode(faces) : undefined);
    return { kind: "dice", count, faces, rules, ...(pool && { pool }) };
  }

  #dieRule(sides: number): DieRule | undefined {
    const start = this.#at;
    const bound = this.#match(CLAMP);
    if (bound) {
      const face = Number(bound[2]);
      return { kind: "clamp", faces: bound[1] === "min" ? { low: face, high: Infinity } : { low: 0, high: face } };
    }
    const reroll = this.#match(REROLL);
    if (!reroll) return undefined;
    const faces = facesMatching(reroll[2], Number(reroll[3] ?? 1));
    const repeats = reroll[1] === "rr";
    if (repeats && faces.low <= 1 && faces.high >= sides) this.#refuse(start);
    return { kind: "reroll", faces, repeats };
  }

  #keep(): PoolRule | undefined {
    const found = this.#match(KEEP);
    if (!found) return undefined;
    const kind = found[1] === "k" ? "keep" : "drop";
    return { kind, highest: found[2] ? found[2] === "h" : kind === "keep", count: Number(found[3] || 1) };
  }

  #explode(sides: number): PoolRule | undefined {
    const found = this.#match(EXPLODE);
    if (!found) return undefined;
    const limit = Math.min(MAX_EXPLOSIONS, Number(found[1] ?? Infinity));
    return { kind: "explode", faces: facesMatching(found[2], Number(found[3] ?? sides)), limit };
  }
}

/** Throws a `TacticianError` for anything that it cannot read exactly, or that is past the limits. */
export const parseFormula: (text: string) => Expression = memoised((text) => new Parser(text).expression);

/** `1d8 + 1d6[fire] + 3` is `1d8 + 3` with no flavour and `1d6` of `fire`. Flavours are in lower case. */
export function splitByFlavor(text: string): { formula: string; flavor: string | undefined }[] {
  const groups = new Map<string | undefined, string>();
  for (const { text: summand, flavor } of new Parser(text).summands) {
    const bare = summand.replace(new RegExp(FLAVOR, "g"), "").trim();
    const earlier = groups.get(flavor);
    groups.set(flavor, earlier ? `${earlier} ${bare}` : bare.replace(/^\+\s*/, ""));
  }
  return [...groups].map(([flavor, formula]) => ({ formula, flavor }));
}
