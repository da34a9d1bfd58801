import { duplicate, getProperty } from "../language/utils.js";
import { parseTerms } from "./parser.js";
import { NumericTerm, OperatorTerm, RollTerm } from "./terms.js";

export class Roll {
  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error(`A formula must be a string, not ${formula}.`);
    Object.assign(this, { data, options, _evaluated: false, _total: undefined });
    this.terms = this.constructor.parse(formula, data);
    this.resetFormula();
  }

  static get defaultImplementation() {
    return globalThis.CONFIG.Dice.rolls[0];
  }

  static create(formula, data, options) {
    return new this.defaultImplementation(formula, data, options);
  }

  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@([\w.-]+)/g, (reference, path) =>
      String(getProperty(data, path) ?? missing ?? reference).trim(),
    );
  }

  static parse(formula, data = {}) {
    return parseTerms(this.replaceFormulaData(formula, data, { missing: "0" }));
  }

  static getFormula(terms) {
    return terms
      .map((term) => term.formula)
      .join("")
      .trim();
  }

  static simplifyTerms(terms) {
    const first = terms[0] instanceof OperatorTerm && terms[0].operator !== "-" ? 1 : 0;
    return terms.slice(first, terms.at(-1) instanceof OperatorTerm ? -1 : undefined);
  }

  /** Arithmetic and the functions of `Math`. */
  static safeEval(expression) {
    const result = new Function(`return ${String(expression).replace(/[a-z]\w*/gi, "Math.$&")};`)();
    if (!Number.isNumeric(result)) throw new Error(`"${expression}" is not a number.`);
    return result;
  }

  static validate(formula) {
    try {
      new this(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }

  static fromTerms(terms, options) {
    const roll = new this("", {}, options);
    roll.terms = this.simplifyTerms(terms);
    roll.resetFormula();
    return terms.every((term) => term._evaluated) ? roll.#finish() : roll;
  }

  static fromData(data) {
    const RollClass = globalThis.CONFIG.Dice.rolls.find(({ name }) => name === data.class) ?? Roll;
    const roll = new RollClass(data.formula, {}, data.options);
    roll.terms = data.terms.map((term) => RollTerm.fromData(term));
    return Object.assign(roll, { _evaluated: data.evaluated, _total: data.total });
  }

  get formula() {
    return this.constructor.getFormula(this.terms);
  }

  get total() {
    return this._total;
  }

  get dice() {
    return this.terms.flatMap((term) => term.dice);
  }

  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }

  resetFormula() {
    return (this._formula = this.formula);
  }

  clone() {
    return new this.constructor(this._formula, this.data, this.options);
  }

  alter(factor, extra, { multiplyNumeric = false } = {}) {
    for (const term of this.terms) {
      if (multiplyNumeric && term instanceof NumericTerm) term.number *= factor;
      else term.alter?.(factor, extra);
    }
    this.resetFormula();
    return this;
  }

  async evaluate(options = {}) {
    for (const term of this.#unevaluatedTerms()) {
      await term._evaluateAsync(options);
      term._evaluated = true;
    }
    return this.#finish();
  }

  evaluateSync(options = {}) {
    for (const term of this.#unevaluatedTerms()) term.evaluate(options);
    return this.#finish();
  }

  async toMessage(data = {}, { rollMode, create = true } = {}) {
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return create ? globalThis.ChatMessage.create(message, { rollMode }) : message;
  }

  toJSON() {
    const { options, _formula: formula, terms, total, _evaluated: evaluated } = this;
    return duplicate({ class: this.constructor.name, options, formula, terms, total, evaluated });
  }

  #unevaluatedTerms() {
    if (this._evaluated) throw new Error(`${this.formula} has already been evaluated.`);
    return this.terms.filter((term) => !term._evaluated);
  }

  #finish() {
    this._total = Roll.safeEval(this.terms.map((term) => term.total).join(" ") || "0");
    this._evaluated = true;
    return this;
  }
}
