/**
 * A memoising top-down parser that keeps, for each rule and stretch of words, the cheapest readings.
 *
 * It is our own because rules English is ambiguous, phrases are added from many files, the creature's name and items
 * are part of the vocabulary, and a sentence that fails must still show how far it was understood. Peggy and Chevrotain
 * commit to the first alternative of one closed grammar, and nearley keeps every reading, which multiplies with each
 * "and". Here a rule is tried once at each word, and a sentence has a greatest length, so work is linear in a text.
 */
import type { Meanings } from "./meanings.js";
import {
  type Element,
  END,
  type Match,
  type Names,
  NO_WORD,
  compile,
  type CompiledPhrase,
  type Phrase,
  type Rule,
} from "./phrase.js";
import type { Sentence } from "./tokens.js";

const NONE: readonly never[] = [];
/** Only applying these shows whether they make sense, so the next best readings are kept too. */
const RIVALS: Partial<Record<Rule, number>> = { unit: 4, lead: 2, subject: 2, predicate: 2, statement: 2, tail: 2 };
const ANY = "*";
const noMeaning = (): undefined => undefined;

export class Grammar {
  readonly #phrases = new Map<string, CompiledPhrase[]>();
  readonly #openings = new Map<CompiledPhrase, ReadonlySet<string>>();
  /** By word, and then by rule. */
  readonly #candidates = new Map<string, Map<string, readonly CompiledPhrase[]>>();
  readonly #words = new Set<string>();

  constructor(written: readonly Phrase[]) {
    const phrases = written.map((each) => ("scan" in each ? each : { ...each, elements: compile(each.pattern) }));
    for (const phrase of phrases) this.#phrases.set(phrase.rule, [...(this.#phrases.get(phrase.rule) ?? []), phrase]);
    for (const phrase of phrases) for (const word of this.#openingsOf(phrase)) this.#words.add(word);
  }

  /** The phrases that can begin with this word, by rule. A rule without any has no entry. */
  candidates(word: string): ReadonlyMap<string, readonly CompiledPhrase[]> {
    const key = this.#words.has(word) ? word : ANY;
    let found = this.#candidates.get(key);
    if (!found) {
      const fits = (phrase: CompiledPhrase): boolean =>
        [key, ANY, NO_WORD].some((each) => this.#openingsOf(phrase).has(each));
      const entries = [...this.#phrases].map(([rule, phrases]) => [rule, phrases.filter(fits)] as const);
      this.#candidates.set(key, (found = new Map(entries.filter(([, phrases]) => phrases.length > 0))));
    }
    return found;
  }

  #openingsOf(phrase: CompiledPhrase): ReadonlySet<string> {
    let words = this.#openings.get(phrase);
    if (!words) {
      this.#openings.set(phrase, new Set([ANY]));
      words = new Set("scan" in phrase ? (phrase.openings ?? [ANY]) : this.#firstWords(phrase.elements));
      this.#openings.set(phrase, words);
    }
    return words;
  }

  #firstWords(elements: readonly Element[]): string[] {
    return elements.flatMap(({ words, rule, next }) => {
      if (!rule) return words ? [...words] : ANY;
      const phrases = this.#phrases.get(rule);
      if (!phrases) throw new Error(`No phrase says the rule "${rule}".`);
      const openings = phrases.flatMap((phrase) => [...this.#openingsOf(phrase)]);
      return openings.includes(NO_WORD)
        ? [...openings.filter((word) => word !== NO_WORD), ...this.#firstWords(next)]
        : openings;
    });
  }
}

/** The search for one rule at one word. */
interface Search {
  readonly found: Match[];
  /** Readings that are kept for each stretch. */
  readonly most: number;
  readonly parts: unknown[];
  build: (...parts: never[]) => unknown;
}

/** The dearest reading of the same words, if no more of them are kept. */
function dearestTo({ found, most }: Search, end: number): Match | undefined {
  let dearest: Match | undefined;
  let count = 0;
  for (const match of found) {
    if (match.end !== end) continue;
    count++;
    if ((match.cost ?? 0) >= (dearest?.cost ?? 0)) dearest = match;
  }
  return count < most ? undefined : dearest;
}

function offer(search: Search, end: number, cost: number, known?: unknown): void {
  const dearest = dearestTo(search, end);
  if (dearest && (dearest.cost ?? 0) <= cost) return;
  const value = known ?? search.build(...(search.parts as never[]));
  if (value === undefined) return;
  if (dearest) search.found.splice(search.found.indexOf(dearest), 1);
  search.found.push({ end, cost, value });
}

export class Chart {
  /** The elements of patterns that were tried. */
  steps = 0;
  readonly #known: Map<string, readonly Match[]>[] = [];
  readonly #candidates: ReadonlyMap<string, readonly CompiledPhrase[]>[];

  constructor(
    grammar: Grammar,
    readonly tokens: Sentence,
    readonly names: Names,
  ) {
    this.#candidates = [...tokens.map(({ word }) => word), ANY].map((word) => grammar.candidates(word));
  }

  /** Each stretch from this word on that says the rule. */
  matches<Name extends Rule>(rule: Name, at: number): readonly Match<Meanings[Name]>[] {
    const phrases = this.#candidates[at]?.get(rule);
    if (!phrases) return NONE;
    const known = (this.#known[at] ??= new Map<string, readonly Match[]>());
    let found = known.get(rule);
    if (!found) {
      // A rule that begins with itself finds nothing there, instead of going round for ever.
      known.set(rule, NONE);
      known.set(rule, (found = this.#find(phrases, at, RIVALS[rule] ?? 1)));
    }
    return found as readonly Match<Meanings[Name]>[];
  }

  #find(phrases: readonly CompiledPhrase[], at: number, most: number): readonly Match[] {
    const search: Search = { found: [], most, parts: [], build: noMeaning };
    for (const phrase of phrases) {
      if ("scan" in phrase) {
        for (const { end, cost = 0, value } of phrase.scan(this.tokens, at, this.names))
          offer(search, end, cost, value);
      } else {
        search.build = phrase.build;
        search.parts.length = 0;
        this.#walk(phrase.elements, at, 0, search);
      }
    }
    return search.found;
  }

  #walk(elements: readonly Element[], at: number, cost: number, search: Search): void {
    const word = this.tokens[at]?.word ?? ANY;
    this.steps += elements.length;
    for (const element of elements) {
      const { words, rule, slot, next } = element;
      if (words) {
        if (words.has(word)) this.#walk(next, at + 1, cost, search);
      } else if (element === END) offer(search, at, cost);
      else {
        const matches = this.matches(rule as Rule, at);
        for (const match of matches) {
          if (slot !== undefined) search.parts[slot] = match.value;
          this.#walk(next, match.end, cost + (match.cost ?? 0), search);
        }
        if (slot !== undefined && matches.length > 0) search.parts[slot] = undefined;
      }
    }
  }
}
