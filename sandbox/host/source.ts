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

export function getProperty(object: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => (value as Source | undefined)?.[key], object);
}

/** Turns dotted keys into nested objects at every depth, as the host does even inside a flag's value. */
export function expandObject(flat: Source): Source {
  const expanded: Source = {};
  for (const [path, value] of Object.entries(flat)) {
    const [key = "", ...rest] = path.split(".");
    const inner = rest.length > 0 ? { [rest.join(".")]: value } : value;
    const held = expanded[key];
    if (isSource(inner)) expanded[key] = expandObject({ ...(isSource(held) ? overlay(held, inner) : inner) });
    else expanded[key] = inner;
  }
  return expanded;
}

function overlay(base: Source, top: Source): Source {
  const merged = { ...base };
  for (const [key, value] of Object.entries(top)) {
    const held = merged[key];
    merged[key] = isSource(held) && isSource(value) ? overlay(held, value) : value;
  }
  return merged;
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
