/** The pieces from which the schemas of host data are built. dnd5e writes "nothing" as null, "" or a missing key. */
import * as v from "valibot";
import { message, TacticianError } from "../../engine/message.js";

export const text = v.nullish(v.string(), "");
export const flag = v.nullish(v.boolean(), false);
export const number = v.pipe(v.nullish(v.unknown(), 0), v.transform(Number), v.number(), v.finite());

function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** An array, a Set or a Collection. */
export function many<Entry extends v.GenericSchema>(entry: Entry): v.GenericSchema<unknown, v.InferOutput<Entry>[]> {
  return v.pipe(
    v.nullish(v.unknown(), []),
    v.transform((value): unknown => (isIterable(value) ? [...value] : value)),
    v.array(entry),
  );
}

export const words = many(v.string());

/** An object that may be absent, in which case every field takes its default. */
export function group<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const object: v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> = v.object(entries);
  return v.nullish(object, {});
}

/** Throws a `TacticianError` that names the first field at fault. */
export function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]);
  throw new TacticianError(path ? message("Reading.badField", { path }) : message("Reading.notADocument"));
}

/** The value at a dotted path of host data, through getters too. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split(".")) value = (value as Record<string, unknown> | null | undefined)?.[key];
  return value;
}

/** Calls a method of a host object, if it has it. */
export function callOn(owner: unknown, method: string, argument: unknown): unknown {
  const member = valueAt(owner, method);
  return typeof member === "function" ? (member.call(owner, argument) as unknown) : undefined;
}

export function keyed<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

export function among<Word extends string>(known: readonly Word[], found: readonly string[]): Word[] {
  return known.filter((word) => found.includes(word));
}
