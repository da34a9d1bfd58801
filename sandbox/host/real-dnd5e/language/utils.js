/** The part of `foundry.utils` that works on plain data. */
import { deepClone, expandObject, getProperty, isSource as isPlain } from "../../source.js";

export { deepClone, diffObject, expandObject, getProperty, overTheWire as duplicate } from "../../source.js";

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (!value.constructor || value.constructor === Object) return "Object";
  return [Array, Set, Map, Promise, Error].find((type) => value instanceof type)?.name ?? "Unknown";
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (isPlain(value) || Array.isArray(value)) return Object.keys(value).length === 0;
  return (value instanceof Set || value instanceof Map) && value.size === 0;
}

export function hasProperty(object, path) {
  return getProperty(object, path) !== undefined;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((at, key) => (at[key] === undefined ? (at[key] = {}) : at[key]), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.length > 0 ? getProperty(object, keys.join(".")) : object;
  return Boolean(holder) && last in holder && delete holder[last];
}

export function flattenObject(object) {
  const entries = Object.entries(object).flatMap(([key, value]) => {
    if (!isPlain(value) || isEmpty(value)) return [[key, value]];
    return Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf]);
  });
  return Object.fromEntries(entries);
}

export function isDeletionKey(key) {
  return key.startsWith("-=") || key.startsWith("==");
}

function mergeInto(target, other, options) {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, performDeletions } = options;
  for (const [key, value] of Object.entries(other)) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
    else if (!Object.hasOwn(target, key)) {
      if (insertKeys) target[key] = isPlain(value) ? mergeInto({}, value, { performDeletions }) : value;
    } else if (recursive && isPlain(value) && typeof target[key] === "object" && isMergeable(target[key])) {
      mergeInto(target[key], value, { ...options, insertKeys: insertValues });
    } else if (overwrite) target[key] = value;
  }
  return target;
}

function isMergeable(value) {
  return ["Object", "Unknown"].includes(getType(value));
}

export function mergeObject(original, other, options = {}) {
  const expanded = (object) => (Object.keys(object).some((key) => key.includes(".")) ? expandObject(object) : object);
  const target = options.inplace === false ? deepClone(original) : original;
  const nested = expanded(target);
  if (nested !== target) {
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, nested);
  }
  return mergeInto(target, expanded(other ?? {}), options);
}

export function invertObject(object) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
}

export function isSubclass(type, parent) {
  return type === parent || type?.prototype instanceof parent;
}

export function getDefiningClass(subject, member) {
  let holder = subject;
  while (holder && !Object.hasOwn(holder, member)) holder = Object.getPrototypeOf(holder);
  return typeof subject === "function" ? holder : holder?.constructor;
}

export function isNewerVersion(version, than) {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

let idsGiven = 0;

/** Counted, so that a run can be repeated. */
export function randomID(length = 16) {
  return `id${(idsGiven++).toString(36).padStart(length - 2, "0")}`;
}

export function isValidId(id) {
  return typeof id === "string" && /^[a-zA-Z0-9]{16}$/.test(id);
}
