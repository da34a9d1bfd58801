/** The parts of a formula other than dice. */

/** Classes by name, for reviving a term from its data. */
export const TERM_CLASSES = {};

export function newRoll(formula) {
  return globalThis.Roll.create(formula);
}

export class RollTerm {
  static FLAVOR_REGEXP = /\[([^\]]+)\]/g;
  static SERIALIZE_ATTRIBUTES = [];

  constructor({ options = {} } = {}) {
    this.options = options;
    this._evaluated = false;
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get isDeterministic() {
    return true;
  }

  /** The rolls inside this term. */
  get innerRolls() {
    return [];
  }

  get dice() {
    return this.innerRolls.flatMap((roll) => roll.dice);
  }

  evaluate(options = {}) {
    for (const roll of this.innerRolls) if (!roll._evaluated) roll.evaluateSync(options);
    this._evaluated = true;
    return this;
  }

  async _evaluateAsync(options) {
    for (const roll of this.innerRolls) if (!roll._evaluated) await roll.evaluate(options);
  }

  toJSON() {
    const data = { class: this.constructor.name, options: this.options, evaluated: this._evaluated };
    for (const name of this.constructor.SERIALIZE_ATTRIBUTES) data[name] = this[name];
    return JSON.parse(JSON.stringify(data));
  }

  static fromData(data) {
    const Term = TERM_CLASSES[data.class] ?? globalThis.CONFIG.Dice[data.class];
    return Object.assign(new Term(data), { _evaluated: data.evaluated });
  }
}

export class NumericTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number"];

  constructor({ number, options }) {
    super({ options });
    this.number = Number(number);
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["operator"];

  constructor({ operator, options }) {
    super({ options });
    this.operator = operator;
    this._evaluated = true;
  }

  get expression() {
    return ` ${this.operator} `;
  }

  get total() {
    return this.expression;
  }
}

export class StringTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term"];

  constructor({ term, options }) {
    super({ options });
    this.term = term;
  }

  get expression() {
    return this.term;
  }

  get total() {
    throw new Error(`Unresolved StringTerm ${this.term}`);
  }
}

export class ParentheticalTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term", "roll"];

  constructor({ term, roll, options }) {
    super({ options });
    this.term = term;
    this.roll = roll ? globalThis.Roll.fromData(roll) : newRoll(term);
  }

  get innerRolls() {
    return [this.roll];
  }

  get isDeterministic() {
    return this.roll.isDeterministic;
  }

  get expression() {
    return `(${this.term})`;
  }

  get total() {
    return this.roll.total;
  }
}

export class FunctionTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls"];

  constructor({ fn, terms, rolls, options }) {
    super({ options });
    Object.assign(this, { fn, terms });
    this.rolls = rolls?.map((roll) => globalThis.Roll.fromData(roll)) ?? terms.map(newRoll);
  }

  get innerRolls() {
    return this.rolls;
  }

  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }

  get expression() {
    return `${this.fn}(${this.terms.join(", ")})`;
  }

  get total() {
    return Math[this.fn](...this.rolls.map((roll) => roll.total));
  }
}

Object.assign(TERM_CLASSES, { NumericTerm, OperatorTerm, StringTerm, ParentheticalTerm, FunctionTerm });
