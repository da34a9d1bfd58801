import type { ChatMessage } from "../documents/chat-message.js";
import { runningClient } from "../running.js";
import { getProperty, overTheWire, type Source } from "../source.js";
import { DiceTerm } from "./die.js";
import { parseTerms } from "./parser.js";
import { NumericTerm, OperatorTerm, rollClass, RollTerm } from "./terms.js";

export interface Evaluation {
  readonly minimize?: boolean;
  readonly maximize?: boolean;
  readonly strict?: boolean;
}

/** Without quotes and brackets, and with `Math.` before each name, an expression can reach nothing else. */
const ARITHMETIC = /^[a-z\d\s.,+\-*/%()]*$/i;

export class Roll {
  terms: RollTerm[];
  _evaluated = false;
  _total: number | undefined;
  _formula = "";

  constructor(
    formula = "",
    readonly data: Source = {},
    readonly options: Source = {},
  ) {
    if (typeof formula !== "string") throw new Error(`A formula must be a string, not ${String(formula)}.`);
    this.terms = Roll.parse(formula, data);
    this.resetFormula();
  }

  static get defaultImplementation(): typeof Roll {
    return rollClass();
  }

  static create(formula: string, data?: Source, options?: Source): Roll {
    return new this.defaultImplementation(formula, data, options);
  }

  static replaceFormulaData(formula: string, data: Source, { missing }: { missing?: string } = {}): string {
    return formula.replace(/@([\w.-]+)/g, (reference, path: string) =>
      String((getProperty(data, path) as string | undefined) ?? missing ?? reference).trim(),
    );
  }

  static parse(formula: string, data: Source = {}): RollTerm[] {
    return parseTerms(this.replaceFormulaData(formula, data, { missing: "0" }));
  }

  static getFormula(terms: RollTerm[]): string {
    return terms
      .map((term) => term.formula)
      .join("")
      .trim();
  }

  static simplifyTerms(terms: RollTerm[]): RollTerm[] {
    const first = terms[0] instanceof OperatorTerm && terms[0].operator !== "-" ? 1 : 0;
    return terms.slice(first, terms.at(-1) instanceof OperatorTerm ? -1 : undefined);
  }

  /** Arithmetic and the functions of `Math`. */
  static safeEval(expression: string): number {
    const code = `return ${String(expression).replace(/[a-z]\w*/gi, "Math.$&")};`;
    // eslint-disable-next-line @typescript-eslint/no-implied-eval
    const result = ARITHMETIC.test(expression) ? Number((new Function(code) as () => unknown)()) : NaN;
    if (Number.isNaN(result)) throw new Error(`"${expression}" is not a number.`);
    return result;
  }

  static validate(formula: string): boolean {
    try {
      new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }

  static fromTerms(terms: RollTerm[], options?: Source): Roll {
    const roll = new this("", {}, options);
    roll.terms = this.simplifyTerms(terms);
    roll.resetFormula();
    return terms.every((term) => term._evaluated) ? roll.#finish() : roll;
  }

  static fromData(data: Source): Roll {
    const RollClass = runningClient().config.Dice.rolls.find(({ name }) => name === data.class) ?? Roll;
    const roll = new RollClass(data.formula as string, {}, data.options as Source);
    roll.terms = (data.terms as Source[]).map((term) => RollTerm.fromData(term));
    return Object.assign(roll, { _evaluated: data.evaluated, _total: data.total });
  }

  get formula(): string {
    return Roll.getFormula(this.terms);
  }

  get total(): number | undefined {
    return this._total;
  }

  get dice(): DiceTerm[] {
    return this.terms.flatMap((term) => term.dice);
  }

  get isDeterministic(): boolean {
    return this.terms.every((term) => term.isDeterministic);
  }

  resetFormula(): string {
    return (this._formula = this.formula);
  }

  clone(): Roll {
    return new (this.constructor as typeof Roll)(this._formula, this.data, this.options);
  }

  alter(factor: number, extra?: number, { multiplyNumeric = false } = {}): this {
    for (const term of this.terms) {
      if (multiplyNumeric && term instanceof NumericTerm) term.number *= factor;
      else if (term instanceof DiceTerm) term.alter(factor, extra);
    }
    this.resetFormula();
    return this;
  }

  async evaluate(options: Evaluation = {}): Promise<this> {
    runningClient().hostCall("Roll#evaluate");
    for (const term of this.#unevaluatedTerms()) {
      await term._evaluateAsync(options);
      term._evaluated = true;
    }
    return this.#finish();
  }

  evaluateSync(options: Evaluation = {}): this {
    for (const term of this.#unevaluatedTerms()) term.evaluate(options);
    return this.#finish();
  }

  async toMessage(
    data: Source = {},
    { rollMode, create = true }: Source = {},
  ): Promise<ChatMessage | Source | undefined> {
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return create ? runningClient().createDocument("ChatMessage", message, { rollMode }) : message;
  }

  toJSON(): Source {
    const { options, _formula: formula, terms, total, _evaluated: evaluated } = this;
    return overTheWire({ class: this.constructor.name, options, formula, terms, total, evaluated });
  }

  #unevaluatedTerms(): RollTerm[] {
    if (this._evaluated) throw new Error(`${this.formula} has already been evaluated.`);
    return this.terms.filter((term) => !term._evaluated);
  }

  #finish(): this {
    this._total = Roll.safeEval(this.terms.map((term) => term.total).join(" ") || "0");
    this._evaluated = true;
    return this;
  }
}
