import * as v from "valibot";
import { LIMITS } from "../board/limits.js";
import { parseFormula } from "../dice/formula.js";
import { TacticianError } from "../message.js";

/** Lists inside a stat block are short. The bound keeps the work on a file in proportion to its size. */
const MAX_LIST = 2_000;

export type Schema<Value> = v.GenericSchema<unknown, Value>;

/** The library's object schemas would take a list for an object. */
const notAList = v.custom<unknown>((input) => !Array.isArray(input));

function exactly<Value>(entries: object): Schema<Value> {
  return v.pipe(notAList, v.strictObject(entries as v.ObjectEntries)) as Schema<unknown> as Schema<Value>;
}

/** An object with exactly the keys of `Value`. The compiler objects when the type gains a key that is missing here. */
export function shape<Value>(entries: { [Key in keyof Required<Value>]: Schema<Value[Key]> }): Schema<Value> {
  return exactly(entries);
}

export type Shape<Of extends v.GenericSchema> = v.InferOutput<Of>;

type Fields<Entries extends v.ObjectEntries> = Readonly<Shape<v.StrictObjectSchema<Entries, undefined>>>;

/** An object with exactly these keys, whose type follows from them. */
export function record<const Entries extends v.ObjectEntries>(entries: Entries): Schema<Fields<Entries>> {
  return exactly(entries);
}

/** One member of a tagged union. */
export function kind<const Kind extends string, const Entries extends v.ObjectEntries>(
  name: Kind,
  entries: Entries,
): Schema<Fields<{ kind: v.LiteralSchema<Kind, undefined> } & Entries>> {
  return v.strictObject({ kind: v.literal(name), ...entries }) as Schema<unknown> as Schema<never>;
}

export function list<Item>(item: Schema<Item>, most: number = MAX_LIST): Schema<readonly Item[]> {
  // The length is checked first, so that an overlong list is refused without being read.
  return v.pipe(v.array(v.unknown()), v.maxLength(most), v.array(item));
}

/** One of the words, whatever its letter case and the spaces around it. */
export function oneOf<const Word extends string>(words: readonly Word[]): Schema<Word> {
  const spelled = (input: unknown): unknown => {
    if (typeof input !== "string" && typeof input !== "number") return input;
    const typed = String(input).trim().toLowerCase();
    return words.find((word) => word.toLowerCase() === typed) ?? input;
  };
  return v.pipe(v.unknown(), v.transform(spelled), v.picklist(words));
}

export function tableOf<Key extends string, Value>(
  keys: readonly Key[],
  value: Schema<Value>,
): Schema<Record<Key, Value>> {
  return exactly(Object.fromEntries(keys.map((key) => [key, value])));
}

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): Schema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

export function between(least: number, most: number): Schema<number> {
  return v.pipe(v.number(), v.minValue(least), v.maxValue(most));
}

function isFormula(text: string): boolean {
  try {
    parseFormula(text);
    return true;
  } catch (error) {
    if (error instanceof TacticianError) return false;
    throw error;
  }
}

const MAX_NUMBER = 1_000_000;

export const text = v.string();
export const flag = v.optional(v.boolean());
/** A bonus or a penalty. */
export const signed = between(-MAX_NUMBER, MAX_NUMBER);
export const amount = between(0, MAX_NUMBER);
/** A range or a count, which may be endless. */
export const extent = between(0, Infinity);
export const formula = v.pipe(v.string(), v.check(isFormula));
export const span = whole(1, LIMITS.span);
export const height = whole(-MAX_NUMBER, MAX_NUMBER);

/** An id that a person types. The two ways to encode an accent, and stray spaces, make no difference. */
export const name = v.pipe(v.string(), v.trim(), v.normalize(), v.nonEmpty());
