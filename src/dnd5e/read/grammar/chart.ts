/**
 * A memoising top-down parser that keeps, for each rule and stretch of words, the cheapest reading.
 *
 * It is our own because rules English is ambiguous, phrases are added from many files, the creature's name and items
 * are part of the vocabulary, and a sentence that fails must still show how far it was understood. Peggy and Chevrotain
 * commit to the first alternative of one closed grammar, and nearley keeps every reading, which multiplies with each
 * "and". Here a rule is tried once at each word, and a sentence has a greatest length, so work is linear in a text.
 */
import type { Meanings } from "./meanings.js";
import type { Element, Match, Names, Phrase, Rule } from "./phrase.js";
import type { Sentence } from "./tokens.js";

const NONE: readonly never[] = [];
const ANY = "*";
const EMPTY = "";

export class Grammar {
  readonly #phrases = new Map<string, Phrase[]>();
  readonly #openings = new Map<Phrase, ReadonlySet<string>>();
  readonly #candidates = new Map<string, Map<string, readonly Phrase[]>>();
  readonly #words = new Set<string>();

  constructor(phrases: readonly Phrase[]) {
    for (const phrase of phrases) this.#phrases.set(phrase.rule, [...(this.#phrases.get(phrase.rule) ?? []), phrase]);
    for (const phrase of phrases) for (const word of this.#openingsOf(phrase)) this.#words.add(word);
  }

  /** The phrases of a rule that can begin with this word. */
  candidates(rule: string, word: string): readonly Phrase[] {
    const key = this.#words.has(word) ? word : ANY;
    let byWord = this.#candidates.get(rule);
    if (!byWord) this.#candidates.set(rule, (byWord = new Map<string, readonly Phrase[]>()));
    let found = byWord.get(key);
    if (!found) {
      const all = this.#phrases.get(rule);
      if (!all) throw new Error(`No phrase says the rule "${rule}".`);
      found = all.filter((phrase) => [key, ANY, EMPTY].some((each) => this.#openingsOf(phrase).has(each)));
      byWord.set(key, found);
    }
    return found;
  }

  #openingsOf(phrase: Phrase): ReadonlySet<string> {
    let words = this.#openings.get(phrase);
    if (!words) {
      this.#openings.set(phrase, new Set([ANY]));
      words = "scan" in phrase ? new Set([ANY]) : this.#firstWords(phrase.elements);
      this.#openings.set(phrase, words);
    }
    return words;
  }

  #firstWords(elements: readonly Element[]): Set<string> {
    const words = new Set([EMPTY]);
    for (const element of elements) {
      if (!words.delete(EMPTY)) break;
      const sets =
        "words" in element
          ? [element.words]
          : "rule" in element
            ? (this.#phrases.get(element.rule) ?? []).map((phrase) => this.#openingsOf(phrase))
            : element.options.map((option) => this.#firstWords(option));
      for (const set of sets) for (const word of set) words.add(word);
    }
    return words;
  }
}

type Done = (end: number, cost: number) => void;

export class Chart {
  /** The elements of patterns that were tried. */
  steps = 0;
  readonly #known: Map<string, readonly Match[]>[] = [];

  constructor(
    readonly grammar: Grammar,
    readonly tokens: Sentence,
    readonly names: Names,
  ) {}

  /** Each stretch from this word on that says the rule. */
  matches<Name extends Rule>(rule: Name, at: number): readonly Match<Meanings[Name]>[] {
    const phrases = this.grammar.candidates(rule, this.tokens[at]?.word ?? ANY);
    if (phrases.length === 0) return NONE;
    const known = (this.#known[at] ??= new Map<string, readonly Match[]>());
    let found = known.get(rule);
    if (!found) {
      // A rule that begins with itself finds nothing there, instead of going round for ever.
      known.set(rule, NONE);
      known.set(rule, (found = this.#find(phrases, at)));
    }
    return found as readonly Match<Meanings[Name]>[];
  }

  #find(phrases: readonly Phrase[], at: number): readonly Match[] {
    const found: Match[] = [];
    const offer = (end: number, cost: number, meaning: () => unknown): void => {
      const rival = found.findIndex((match) => match.end === end);
      if (rival >= 0 && (found[rival]?.cost ?? 0) <= cost) return;
      const value = meaning();
      if (value !== undefined) found[rival < 0 ? found.length : rival] = { end, cost, value };
    };
    for (const phrase of phrases) {
      if ("scan" in phrase) {
        for (const { end, cost = 0, value } of phrase.scan(this.tokens, at, this.names)) offer(end, cost, () => value);
        continue;
      }
      const parts: unknown[] = [];
      this.#walk(phrase.elements, 0, at, 0, parts, (end, cost) =>
        offer(end, cost, () => phrase.build(...(parts as never[]))),
      );
    }
    return found;
  }

  #walk(elements: readonly Element[], index: number, at: number, cost: number, parts: unknown[], done: Done): void {
    this.steps++;
    const element = elements[index];
    if (!element) return done(at, cost);
    if ("words" in element) {
      if (element.words.has(this.tokens[at]?.word ?? EMPTY)) this.#walk(elements, index + 1, at + 1, cost, parts, done);
    } else if ("rule" in element) {
      for (const match of this.matches(element.rule as Rule, at)) {
        if (element.slot !== undefined) parts[element.slot] = match.value;
        this.#walk(elements, index + 1, match.end, cost + (match.cost ?? 0), parts, done);
      }
      if (element.slot !== undefined) parts[element.slot] = undefined;
    } else {
      const onwards: Done = (end, sum) => this.#walk(elements, index + 1, end, sum, parts, done);
      for (const option of element.options) this.#walk(option, 0, at, cost, parts, onwards);
    }
  }
}
