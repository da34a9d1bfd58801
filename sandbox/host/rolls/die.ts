import { runningClient } from "../running.js";
import type { Source } from "../source.js";
import type { Evaluation, Roll } from "./roll.js";
import { rollClass, RollTerm, type TermData } from "./terms.js";

/** It may be a roll, as in `(1 + 1)d6`. */
type Amount = number | Roll;

interface Result {
  readonly result: number;
  active: boolean;
  /** What it counts as, if not its result. */
  count?: number;
}

interface DiceData extends TermData {
  readonly number?: Amount;
  readonly faces?: Amount;
  readonly _number?: Amount | Source;
  readonly _faces?: Amount | Source;
  readonly modifiers?: string[];
  readonly results?: Result[];
}

const MODIFIER = /([a-z]+)([^a-z]*)/gi;

/** The test that ends a modifier such as `r<3`, `r1=1` or `x`, and how often it may apply. */
function conditionOf(modifier: string, defaultTarget: number): { limit: number; holds: (result: number) => boolean } {
  const [, first, comparison = "=", second] = /^[a-z]+(\d+)?([<>=]+)?(\d+)?/i.exec(modifier)!;
  const target = Number(second ?? first ?? defaultTarget);
  return {
    limit: first && second ? Number(first) : Infinity,
    holds: (result) => comparison.includes(result < target ? "<" : result > target ? ">" : "="),
  };
}

const amountOf = (modifier: string): number => Number(/\d+/.exec(modifier)?.[0] ?? 1);
const valueOf = (amount: Amount): number => (typeof amount === "object" ? amount.total! : amount);
const revived = (amount: Amount | Source): Amount =>
  typeof amount === "object" && "class" in amount ? rollClass().fromData(amount) : (amount as Amount);

/** Every result comes from the client's `Dice`. */
export class DiceTerm extends RollTerm {
  static override readonly SERIALIZE_ATTRIBUTES = ["_number", "_faces", "modifiers", "results"];
  /** The method for each modifier. */
  static readonly MODIFIERS: Record<string, string | undefined> = {};

  _number: Amount;
  _faces: Amount;
  modifiers: string[];
  results: Result[];

  constructor(data: DiceData = {}) {
    super(data);
    this._number = revived(data._number ?? data.number ?? 1);
    this._faces = revived(data._faces ?? data.faces ?? 6);
    this.modifiers = data.modifiers ?? [];
    this.results = data.results ?? [];
  }

  get number(): number {
    return valueOf(this._number);
  }

  set number(number: number) {
    this._number = number;
  }

  get faces(): number {
    return valueOf(this._faces);
  }

  override get innerRolls(): Roll[] {
    return [this._number, this._faces].filter((part) => typeof part === "object");
  }

  override get dice(): DiceTerm[] {
    return [...super.dice, this];
  }

  override get isDeterministic(): boolean {
    return false;
  }

  get expression(): string {
    const text = (part: Amount): string | number => (typeof part === "object" ? `(${part.formula})` : part);
    return `${text(this._number)}d${text(this._faces)}${this.modifiers.join("")}`;
  }

  get values(): number[] {
    return this.results.filter((die) => die.active).map((die) => die.count ?? die.result);
  }

  get total(): number | undefined {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  alter(factor: number, extra = 0): this {
    this._number = Math.round(this.number * factor) + extra;
    return this;
  }

  roll({ minimize, maximize }: Evaluation = {}): Result {
    const result = minimize ? 1 : maximize ? this.faces : runningClient().dice.roll(this.faces);
    this.results.push({ result, active: true });
    return this.results.at(-1)!;
  }

  /** Dice cannot be rolled synchronously: without `strict` they count for nothing. */
  override evaluate(options: Evaluation = {}): this {
    const fixed = options.minimize || options.maximize;
    if (!fixed && options.strict !== false) throw new Error(`${this.formula} cannot be evaluated synchronously.`);
    super.evaluate(options);
    while (fixed && this.results.length < this.number) this.roll(options);
    return this;
  }

  override async _evaluateAsync(options: Evaluation): Promise<void> {
    await super._evaluateAsync(options);
    while (this.results.length < this.number) this.roll(options);
    await this._evaluateModifiers();
  }

  async _evaluateModifiers(): Promise<void> {
    for (const [modifier, command] of this.modifiers.join(" ").matchAll(MODIFIER)) {
      const method = (this.constructor as typeof DiceTerm).MODIFIERS[command!.toLowerCase()];
      if (!method) throw new Error(`The stand-in does not know the dice modifier ${modifier}.`);
      await ((this as Source)[method] as (modifier: string) => unknown).call(this, modifier.trim());
    }
  }
}

const MODIFIERS = { r: "reroll", x: "explode", k: "keep", kh: "keep", kl: "keep", min: "minimum", max: "maximum" };

export class Die extends DiceTerm {
  static override readonly MODIFIERS = MODIFIERS;

  reroll(modifier: string): void {
    const { limit, holds } = conditionOf(modifier, 1);
    for (const die of this.results.filter(({ active, result }) => active && holds(result)).slice(0, limit)) {
      Object.assign(die, { active: false, rerolled: true });
      this.roll();
    }
  }

  explode(modifier: string): void {
    const { limit, holds } = conditionOf(modifier, this.faces);
    let explosions = 0;
    for (const die of this.results) {
      if (die.active && holds(die.result) && explosions++ < limit) this.roll();
    }
  }

  keep(modifier: string): void {
    const order = modifier.startsWith("kl") ? 1 : -1;
    const ranked = this.results.filter((die) => die.active).sort((a, b) => order * (a.result - b.result));
    for (const die of ranked.slice(amountOf(modifier))) Object.assign(die, { active: false, discarded: true });
  }

  minimum(modifier: string): void {
    for (const die of this.results) if (die.result < amountOf(modifier)) die.count = amountOf(modifier);
  }

  maximum(modifier: string): void {
    for (const die of this.results) if (die.result > amountOf(modifier)) die.count = amountOf(modifier);
  }
}
