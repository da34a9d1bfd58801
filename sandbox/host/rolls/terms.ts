/** The parts of a formula other than dice. */
import { runningClient } from "../running.js";
import { overTheWire, type Source } from "../source.js";
import type { DiceTerm } from "./die.js";
import type { Evaluation, Roll } from "./roll.js";

export interface TermData {
  readonly options?: Source;
}

/** Makes rolls of the system's own kind. */
export const rollClass = (): typeof Roll => runningClient().config.Dice.rolls[0]!;

export abstract class RollTerm {
  static readonly FLAVOR_REGEXP = /\[([^\]]+)\]/g;
  static readonly SERIALIZE_ATTRIBUTES: readonly string[] = [];

  readonly options: Source;
  _evaluated = false;

  constructor({ options = {} }: TermData = {}) {
    this.options = options;
  }

  static fromData(data: Source): RollTerm {
    const known = [...Object.values(TERM_CLASSES), ...Object.values(runningClient().config.Dice)];
    const Term = known.find((type) => typeof type === "function" && type.name === data.class);
    return Object.assign(new (Term as new (data: Source) => RollTerm)(data), { _evaluated: data.evaluated });
  }

  abstract get expression(): string;
  abstract get total(): number | string | undefined;

  get flavor(): string {
    return (this.options.flavor as string | undefined) ?? "";
  }

  get formula(): string {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get innerRolls(): Roll[] {
    return [];
  }

  get isDeterministic(): boolean {
    return this.innerRolls.every((roll) => roll.isDeterministic);
  }

  get dice(): DiceTerm[] {
    return this.innerRolls.flatMap((roll) => roll.dice);
  }

  evaluate(options: Evaluation = {}): this {
    for (const roll of this.innerRolls) if (!roll._evaluated) roll.evaluateSync(options);
    this._evaluated = true;
    return this;
  }

  async _evaluateAsync(options: Evaluation): Promise<void> {
    for (const roll of this.innerRolls) if (!roll._evaluated) await roll.evaluate(options);
  }

  toJSON(): Source {
    const { name, SERIALIZE_ATTRIBUTES } = this.constructor as typeof RollTerm;
    const own = Object.fromEntries(SERIALIZE_ATTRIBUTES.map((key) => [key, (this as Source)[key]]));
    return overTheWire({ class: name, options: this.options, evaluated: this._evaluated, ...own });
  }
}

export class NumericTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["number"];
  number: number;

  constructor(data: TermData & { number: number | string }) {
    super(data);
    this.number = Number(data.number);
  }

  get expression(): string {
    return String(this.number);
  }

  get total(): number {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["operator"];
  override _evaluated = true;
  operator: string;

  constructor(data: TermData & { operator: string }) {
    super(data);
    this.operator = data.operator;
  }

  get expression(): string {
    return ` ${this.operator} `;
  }

  get total(): string {
    return this.expression;
  }
}

export class StringTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["term"];
  readonly term: string;

  constructor(data: TermData & { term: string }) {
    super(data);
    this.term = data.term;
  }

  get expression(): string {
    return this.term;
  }

  get total(): never {
    throw new Error(`Unresolved StringTerm ${this.term}`);
  }
}

export class ParentheticalTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["term", "roll"];
  readonly term: string;
  readonly roll: Roll;

  constructor(data: TermData & { term: string; roll?: Source }) {
    super(data);
    this.term = data.term;
    this.roll = data.roll ? rollClass().fromData(data.roll) : rollClass().create(data.term);
  }

  override get innerRolls(): Roll[] {
    return [this.roll];
  }

  get expression(): string {
    return `(${this.term})`;
  }

  get total(): number | undefined {
    return this.roll.total;
  }
}

export class FunctionTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls"];
  readonly fn: string;
  readonly terms: string[];
  readonly rolls: Roll[];

  constructor({ fn, terms, rolls, options }: TermData & { fn: string; terms: string[]; rolls?: Source[] }) {
    super({ options });
    this.fn = fn;
    this.terms = terms;
    this.rolls = rolls?.map((roll) => rollClass().fromData(roll)) ?? terms.map((term) => rollClass().create(term));
  }

  override get innerRolls(): Roll[] {
    return this.rolls;
  }

  get expression(): string {
    return `${this.fn}(${this.terms.join(", ")})`;
  }

  get total(): number {
    return rollClass().safeEval(`${this.fn}(${this.rolls.map((roll) => roll.total).join()})`);
  }
}

export const TERM_CLASSES = { NumericTerm, OperatorTerm, StringTerm, ParentheticalTerm, FunctionTerm };
