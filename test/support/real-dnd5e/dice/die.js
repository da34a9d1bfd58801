import { RollTerm, TERM_CLASSES } from "./terms.js";

const MODIFIER = /([a-z]+)([^a-z]*)/gi;
const COMPARISONS = {
  "=": (a, b) => a === b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** The test that ends a modifier such as `r<3`, `r1=1` or `x`, and how often it may apply. */
function conditionOf(modifier, defaultTarget) {
  const [, first, comparison, second] = /^[a-z]+(\d+)?([<>=]+)?(\d+)?/i.exec(modifier);
  const target = Number(second ?? first ?? defaultTarget);
  return { limit: first && second ? Number(first) : Infinity, holds: (n) => COMPARISONS[comparison ?? "="](n, target) };
}

const amountOf = (modifier) => Number(/\d+/.exec(modifier)?.[0] ?? 1);
const revived = (value) => (value?.class ? globalThis.Roll.fromData(value) : value);

/** `number` and `faces` may be rolls, as in `(1 + 1)d6`. Every result comes from `CONFIG.Dice.rollDie`. */
export class DiceTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["_number", "_faces", "modifiers", "results"];

  constructor({ number = 1, faces = 6, _number = number, _faces = faces, modifiers = [], results = [], options } = {}) {
    super({ options });
    Object.assign(this, { _number: revived(_number), _faces: revived(_faces), modifiers, results });
  }

  get number() {
    return typeof this._number === "object" ? this._number.total : this._number;
  }

  set number(number) {
    this._number = number;
  }

  get faces() {
    return typeof this._faces === "object" ? this._faces.total : this._faces;
  }

  get innerRolls() {
    return [this._number, this._faces].filter((part) => typeof part === "object");
  }

  get dice() {
    return [...super.dice, this];
  }

  get isDeterministic() {
    return false;
  }

  get expression() {
    const text = (part) => (typeof part === "object" ? `(${part.formula})` : part);
    return `${text(this._number)}d${text(this._faces)}${this.modifiers.join("")}`;
  }

  get values() {
    return this.results.filter((die) => die.active).map((die) => die.count ?? die.result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  alter(factor, extra = 0) {
    this._number = Math.round(this.number * factor) + extra;
    return this;
  }

  roll({ minimize, maximize } = {}) {
    const result = minimize ? 1 : maximize ? this.faces : globalThis.CONFIG.Dice.rollDie(this.faces);
    this.results.push({ result, active: true });
    return this.results.at(-1);
  }

  /** Dice cannot be rolled synchronously: without `strict` they count for nothing. */
  evaluate(options = {}) {
    const fixed = options.minimize || options.maximize;
    if (!fixed && options.strict !== false) throw new Error(`${this.formula} cannot be evaluated synchronously.`);
    super.evaluate(options);
    while (fixed && this.results.length < this.number) this.roll(options);
    return this;
  }

  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    while (this.results.length < this.number) this.roll(options);
    await this._evaluateModifiers();
  }

  async _evaluateModifiers() {
    for (const [modifier, command] of this.modifiers.join(" ").matchAll(MODIFIER)) {
      const method = this.constructor.MODIFIERS[command.toLowerCase()];
      if (!method) throw new Error(`The stand-in does not know the dice modifier ${modifier}.`);
      await this[method](modifier.trim());
    }
  }
}

export class Die extends DiceTerm {
  static MODIFIERS = { r: "reroll", x: "explode", k: "keep", kh: "keep", kl: "keep", min: "minimum", max: "maximum" };

  reroll(modifier) {
    const { limit, holds } = conditionOf(modifier, 1);
    for (const die of this.results.filter(({ active, result }) => active && holds(result)).slice(0, limit)) {
      Object.assign(die, { active: false, rerolled: true });
      this.roll();
    }
  }

  explode(modifier) {
    const { limit, holds } = conditionOf(modifier, this.faces);
    let explosions = 0;
    for (const die of this.results) {
      if (die.active && holds(die.result) && explosions++ < limit) this.roll();
    }
  }

  keep(modifier) {
    const order = modifier.startsWith("kl") ? 1 : -1;
    const ranked = this.results.filter((die) => die.active).sort((a, b) => order * (a.result - b.result));
    for (const die of ranked.slice(amountOf(modifier))) Object.assign(die, { active: false, discarded: true });
  }

  minimum(modifier) {
    for (const die of this.results) if (die.result < amountOf(modifier)) die.count = amountOf(modifier);
  }

  maximum(modifier) {
    for (const die of this.results) if (die.result > amountOf(modifier)) die.count = amountOf(modifier);
  }
}

TERM_CLASSES.Die = Die;
