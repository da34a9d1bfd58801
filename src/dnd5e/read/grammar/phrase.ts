/** How a phrase is written. docs/extending.md describes the patterns. */
import type { Meanings } from "./meanings.js";
import { type Sentence, stemOf, stemsOf } from "./tokens.js";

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

export type Element =
  | { readonly words: ReadonlySet<string> }
  | { readonly rule: string; readonly slot: number | undefined }
  | { readonly options: readonly (readonly Element[])[] };

export type Phrase =
  | {
      readonly rule: Rule;
      readonly elements: readonly Element[];
      readonly build: (...parts: never[]) => unknown;
    }
  | { readonly rule: Rule; readonly scan: Scan };

type Parts<Pattern, Missing> = Pattern extends `${string}<${infer Name extends Rule}>${infer Rest}`
  ? [Meanings[Name] | Missing, ...Parts<Rest, Missing>]
  : [];

/** The meanings of a pattern's `<rules>`, in order. Those in square brackets may be missing. */
type PartsOf<Pattern> = Pattern extends `${infer Before}[${infer Optional}]${infer After}`
  ? [...Parts<Before, never>, ...Parts<Optional, undefined>, ...PartsOf<After>]
  : Parts<Pattern, never>;

function compile(pattern: string): readonly Element[] {
  const pieces = (pattern.match(/[()[\]|]|[^\s()[\]|]+/g) ?? []).reverse();
  let slots = 0;
  const options = (): Element[][] => {
    const found: Element[][] = [[]];
    for (let piece = pieces.pop(); piece && piece !== ")" && piece !== "]"; piece = pieces.pop()) {
      const sequence = found.at(-1) ?? [];
      if (piece === "|") found.push([]);
      else if (piece === "(") sequence.push({ options: options() });
      else if (piece === "[") sequence.push({ options: [...options(), []] });
      else if (piece.startsWith("<")) sequence.push({ rule: piece.slice(1, -1), slot: slots++ });
      else if (piece.startsWith("@")) sequence.push({ rule: piece.slice(1), slot: undefined });
      else sequence.push({ words: new Set(piece.split("/").map(stemOf)) });
    }
    return found;
  };
  return [{ options: options() }];
}

/** One way to say a `rule`. If `build` gives nothing, the words do not mean it after all. */
export function phrase<Name extends Rule, const Pattern extends string>(
  rule: Name,
  pattern: Pattern,
  build: (...parts: PartsOf<Pattern>) => Meanings[Name] | undefined,
): Phrase {
  return { rule, elements: compile(pattern), build: build as (...parts: never[]) => unknown };
}

/** Several ways to say a rule that has no parts. */
export function saying<Name extends Rule>(rule: Name, meaning: Meanings[Name], ...patterns: string[]): Phrase[] {
  return patterns.map((pattern) => ({ rule, elements: compile(pattern), build: () => meaning }));
}

/** A rule for each entry, whose key is a pattern without parts. */
export function table<Name extends Rule>(rule: Name, entries: Readonly<Record<string, Meanings[Name]>>): Phrase[] {
  return Object.entries(entries).flatMap(([pattern, meaning]) => saying(rule, meaning, pattern));
}

/** A rule that looks at the tokens itself. */
export function scanner<Name extends Rule>(rule: Name, scan: Scan<Meanings[Name]>): Phrase {
  return { rule, scan };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(stemsOf(words));
}
