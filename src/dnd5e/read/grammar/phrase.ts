/** How a phrase is written. docs/extending.md describes the patterns. */
import type { Meanings } from "./meanings.js";
import { FILLERS, type Sentence, stemOf, stemsOf } from "./tokens.js";

/** Any reading by a rule is better than one that passes a word over. */
export const FLAVOUR_COST = 10;

export type Rule = keyof Meanings;

/** An item that a text can name. */
export interface NamedItem {
  readonly id: string;
  /** The stems of its name, of its identifier, and of what it may be called for short. */
  readonly spellings: readonly (readonly string[])[];
  /** The ids by which a link can point at it. */
  readonly aliases: readonly string[];
}

/** The words that mean something only in one creature's texts. */
export interface Names {
  /** The stems by which the creature itself is called. */
  readonly self: ReadonlySet<string>;
  readonly items: readonly NamedItem[];
}

export interface Match<Value = unknown> {
  readonly end: number;
  readonly value: Value;
  /** Of two readings of the same words, the cheaper wins. Words that are passed over as flavour cost the most. */
  readonly cost?: number;
}

export type Scan<Value = unknown> = (tokens: Sentence, at: number, names: Names) => readonly Match<Value>[];

/** A word or a rule in a pattern, with those that may follow it. */
export interface Element {
  readonly words?: ReadonlySet<string>;
  readonly rule?: string;
  /** The place of the rule's meaning among the phrase's parts. */
  readonly slot?: number;
  readonly next: Element[];
}

/** Follows the last element of a pattern. */
export const END: Element = { words: undefined, rule: undefined, slot: undefined, next: [] };

interface Scanner {
  readonly rule: Rule;
  readonly scan: Scan;
  readonly openings?: readonly string[];
}

interface Worded {
  readonly rule: Rule;
  readonly pattern: string;
  readonly build: (...parts: never[]) => unknown;
}

export type Phrase = Scanner | Worded;

/** `elements` are those with which it can begin. */
export type CompiledPhrase = Scanner | (Worded & { readonly elements: readonly Element[] });

type Parts<Pattern, Missing> = Pattern extends `${string}<${infer Name extends Rule}>${infer Rest}`
  ? [Meanings[Name] | Missing, ...Parts<Rest, Missing>]
  : [];

/** The meanings of a pattern's `<rules>`, in order. Those in square brackets may be missing. */
type PartsOf<Pattern> = Pattern extends `${infer Before}[${infer Optional}]${infer After}`
  ? [...Parts<Before, never>, ...Parts<Optional, undefined>, ...PartsOf<After>]
  : Parts<Pattern, never>;

/** Elements are linked to their followers (Glushkov's construction), so that matching never descends into brackets. */
export function compile(pattern: string): readonly Element[] {
  const pieces = (pattern.match(/[()[\]|]|[^\s()[\]|]+/g) ?? []).reverse();
  let slots = 0;
  const elementOf = (piece: string): Element => {
    const rule = /^[<@](\w+)/.exec(piece)?.[1];
    const words = rule ? undefined : new Set(piece.split("/").map(stemOf));
    return { words, rule, slot: piece.startsWith("<") ? slots++ : undefined, next: [] };
  };
  /** Links the options up to the closing bracket to the elements before them, and gives those with which they end. */
  const options = (before: readonly Element[]): Element[] => {
    const ends: Element[] = [];
    let last = before;
    for (let piece = pieces.pop(); piece && piece !== ")" && piece !== "]"; piece = pieces.pop()) {
      if (piece === "|") {
        ends.push(...last);
        last = before;
      } else if (piece === "(") last = options(last);
      else if (piece === "[") last = [...new Set([...options(last), ...last])];
      else {
        const element = elementOf(piece);
        for (const { next } of last) next.push(element);
        last = FILLERS.has(piece) ? [element, ...last] : [element];
      }
    }
    return [...new Set([...ends, ...last])];
  };
  const start: Element = { next: [] };
  for (const { next } of options([start])) next.push(END);
  return start.next;
}

/** One way to say a `rule`. If `build` gives nothing, the words do not mean it after all. */
export function phrase<Name extends Rule, const Pattern extends string>(
  rule: Name,
  pattern: Pattern,
  build: (...parts: PartsOf<Pattern>) => Meanings[Name] | undefined,
): Phrase {
  return { rule, pattern, build };
}

/** Several ways to say a rule that has no parts. */
export function saying<Name extends Rule>(rule: Name, meaning: Meanings[Name], ...patterns: string[]): Phrase[] {
  return patterns.map((pattern) => ({ rule, pattern, build: () => meaning }));
}

/** A rule for each entry, whose key is a pattern without parts. */
export function table<Name extends Rule>(rule: Name, entries: Readonly<Record<string, Meanings[Name]>>): Phrase[] {
  return Object.entries(entries).flatMap(([pattern, meaning]) => saying(rule, meaning, pattern));
}

/** Among the openings of a scanner that takes no word. */
export const NO_WORD = "";

/** A rule that looks at the tokens itself. It is tried only at its `openings`, if it has any. */
export function scanner<Name extends Rule>(
  rule: Name,
  scan: Scan<Meanings[Name]>,
  openings?: readonly string[],
): Phrase {
  return { rule, scan, openings };
}

/** Whole sentences of one class, which their key words show. Any reading by other phrases is better. */
export function topic(words: RegExp, step: Meanings["statement"]): Phrase {
  return scanner("statement", (tokens, at) =>
    at === 0 && words.test(tokens.map(({ word }) => word).join(" "))
      ? [{ end: tokens.length, value: step, cost: tokens.length * FLAVOUR_COST }]
      : [],
  );
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(stemsOf(words));
}
