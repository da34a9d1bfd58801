/** The stored form of a document: plain JSON. */
export type Source = Record<string, unknown>;

export const ID_LENGTH = 16;
const DELETION_PREFIX = "-=";

export function randomId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(0, ID_LENGTH);
}

export function isSource(value: unknown): value is Source {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** What is left of a value after it has crossed the network. */
export function overTheWire<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

/** Instances of classes, sets among them, are shared and not copied. */
export function deepClone<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(deepClone) as Value;
  if (!isSource(value)) return value;
  const copy: Source = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy as Value;
}

export function getProperty(object: unknown, path: string): unknown {
  const at = (holder: unknown, key: string): unknown =>
    typeof holder === "object" ? (holder as Source | null)?.[key] : undefined;
  return path ? (at(object, path) ?? path.split(".").reduce(at, object)) : undefined;
}

function expanded(value: unknown, held?: unknown): unknown {
  if (Array.isArray(value)) return value.map((entry) => expanded(entry));
  if (!isSource(value)) return value;
  const into = isSource(held) ? held : {};
  for (const [path, entry] of Object.entries(value)) {
    const [key = "", ...rest] = path.split(".");
    into[key] = expanded(rest.length > 0 ? { [rest.join(".")]: entry } : entry, into[key]);
  }
  return into;
}

/** A copy with dotted keys as nested objects at every depth, which is why a UUID cannot be the key of a flag. */
export function expandObject(flat: Source): Source {
  return expanded(flat) as Source;
}

/** Changes `target` in place. Objects are merged, arrays are replaced, and `-=key` deletes. */
export function mergeObject(target: Source, changes: Source): Source {
  for (const [key, value] of Object.entries(changes)) {
    const held = target[key];
    if (key.startsWith(DELETION_PREFIX)) delete target[key.slice(DELETION_PREFIX.length)];
    else target[key] = isSource(value) ? mergeObject(isSource(held) ? held : {}, value) : value;
  }
  return target;
}

/** The part of `changes` that would alter `source`. */
export function diffObject(source: Source, changes: Source): Source {
  const difference: Source = {};
  for (const [key, value] of Object.entries(changes)) {
    const held = source[key];
    if (key.startsWith(DELETION_PREFIX)) {
      if (key.slice(DELETION_PREFIX.length) in source) difference[key] = null;
    } else if (isSource(value) && isSource(held)) {
      const inner = diffObject(held, value);
      if (Object.keys(inner).length > 0) difference[key] = inner;
    } else if (value !== undefined && JSON.stringify(value) !== JSON.stringify(held)) {
      difference[key] = value;
    }
  }
  return difference;
}
