/**
 * Turns the JSON recording of a prepared dnd5e actor back into an object with the paths of a live one: Sets,
 * Collections, references between its documents, back links, and methods that answer with what was recorded.
 */
import { message, TacticianError } from "../../engine/message.js";

type Node = Record<string, unknown>;

/** Like Foundry's Collection, it is keyed by id and iterates over its values. */
export class RecordedCollection<Entry extends Node = Node> {
  readonly #entries = new Map<string, Entry>();

  constructor(entries: Iterable<Entry> = []) {
    for (const entry of entries) this.set(String(entry.id), entry);
  }

  get size(): number {
    return this.#entries.size;
  }

  get contents(): Entry[] {
    return [...this];
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  set(id: string, entry: Entry): void {
    this.#entries.set(id, entry);
  }

  delete(id: string): boolean {
    return this.#entries.delete(id);
  }

  find(test: (entry: Entry) => unknown): Entry | undefined {
    return this.contents.find(test);
  }

  filter(test: (entry: Entry) => unknown): Entry[] {
    return this.contents.filter(test);
  }

  [Symbol.iterator](): Iterator<Entry> {
    return this.#entries.values();
  }
}

interface RecordedCall {
  readonly args: readonly unknown[];
  readonly result: unknown;
}

/** The documents that enclose a value. They are filled in while it is being revived. */
interface Owners {
  readonly actor: Node;
  readonly item?: Node;
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function collectionAt(owner: unknown, key: string): RecordedCollection {
  const value = isNode(owner) ? owner[key] : undefined;
  return value instanceof RecordedCollection ? (value as RecordedCollection) : new RecordedCollection();
}

function follow(actor: Node, reference: string): Node | undefined {
  let document: Node | undefined = actor;
  for (const [, kind, id = ""] of reference.matchAll(/(Item|Activity|ActiveEffect)\.([^.]+)/g)) {
    const collection: RecordedCollection =
      kind === "Activity"
        ? collectionAt(document?.system, "activities")
        : collectionAt(document, kind === "Item" ? "items" : "effects");
    document = collection.get(id);
  }
  return document;
}

/** A call is recorded with one option at a time, and only where that option changes the result. */
function answerTo(calls: readonly RecordedCall[], given: unknown): unknown {
  const fits = (recorded: unknown): boolean =>
    isNode(recorded)
      ? isNode(given) && Object.entries(recorded).every(([option, value]) => given[option] === value)
      : recorded === given;
  return (calls.find(({ args }) => args.length > 0 && fits(args[0])) ?? calls[0])?.result;
}

function extended(name: unknown, { actor, item }: Owners): unknown {
  if (name === "actorRollData") return (actor.getRollData as () => unknown)();
  return name === "itemSystem" ? item?.system : actor.system;
}

function isReference(value: unknown): value is { $ref: string } {
  return isNode(value) && typeof value.$ref === "string";
}

/** `links` collects the references, which form cycles and can be followed only when every document exists. */
function revive(value: unknown, owners: Owners, links: (() => void)[], into: Node = {}): unknown {
  if (Array.isArray(value)) return value.map((entry) => revive(entry, owners, links));
  if (!isNode(value)) return value;
  if ("$number" in value) return Number(value.$number);
  if (Array.isArray(value.$set)) return reviveSet(value.$set, owners, links);
  if (Array.isArray(value.$collection)) return reviveCollection(value.$collection, owners, links);
  if ("$extends" in value) Object.assign(into, extended(value.$extends, owners));
  for (const [key, entry] of Object.entries(value)) reviveMember(into, key, entry, owners, links);
  return into;
}

function reviveSet(members: readonly unknown[], owners: Owners, links: (() => void)[]): Set<unknown> {
  const set = new Set<unknown>();
  for (const member of members) {
    if (isReference(member)) links.push(() => set.add(follow(owners.actor, member.$ref)));
    else set.add(revive(member, owners, links));
  }
  return set;
}

function reviveCollection(entries: readonly unknown[], owners: Owners, links: (() => void)[]): RecordedCollection {
  return new RecordedCollection(
    entries.filter(isNode).map((entry) => {
      const document: Node = {};
      revive(entry, { actor: owners.actor, item: owners.item ?? document }, links, document);
      return document;
    }),
  );
}

function reviveMember(into: Node, key: string, entry: unknown, owners: Owners, links: (() => void)[]): void {
  if (key === "$extends" || key === "__proto__") return;
  if (key === "$string") return hide(into, "toString", () => String(entry));
  if (key === "$calls" && isNode(entry)) {
    for (const [method, calls] of Object.entries(entry)) {
      hide(into, method, (given: unknown) => reviveWhole(answerTo(calls as RecordedCall[], given), owners));
    }
  } else if (isNode(entry) && "$throws" in entry) {
    Object.defineProperty(into, key, {
      configurable: true,
      get: () => {
        throw new TypeError(String(entry.$throws));
      },
    });
  } else if (isReference(entry)) {
    links.push(() => (into[key] = follow(owners.actor, entry.$ref)));
  } else if (Array.isArray(entry) && entry.length > 0 && entry.every(isReference)) {
    links.push(() => (into[key] = entry.map(({ $ref }) => follow(owners.actor, $ref))));
  } else {
    into[key] = revive(entry, owners, links);
  }
}

function reviveWhole(value: unknown, owners: Owners, into?: Node): unknown {
  const links: (() => void)[] = [];
  const revived = revive(value, owners, links, into);
  for (const link of links) link();
  return revived;
}

/** Not enumerable, like the getters and methods of a class. */
function hide(owner: Node, key: string, value: unknown): void {
  Object.defineProperty(owner, key, { value, writable: true, configurable: true });
}

function adopt(parent: Node, kind: string, children: RecordedCollection, backLinks: Node): void {
  for (const child of children) {
    const uuid = `${String(parent.uuid)}.${kind}.${String(child.id)}`;
    for (const [key, value] of Object.entries({ _id: child.id, uuid, ...backLinks })) hide(child, key, value);
  }
}

/** A fresh copy on every call: it shares nothing with `json` that a caller could change. */
export function reviveActor(json: unknown): unknown {
  if (!isNode(json) || !isNode(json.system) || !isNode(json.items) || !Array.isArray(json.items.$collection)) {
    throw new TacticianError(message("Reading.notARecording"));
  }
  const actor: Node = {};
  reviveWhole(json, { actor }, actor);
  hide(actor, "_id", actor.id);
  adopt(actor, "ActiveEffect", collectionAt(actor, "effects"), { parent: actor });
  adopt(actor, "Item", collectionAt(actor, "items"), { parent: actor, actor });
  for (const item of collectionAt(actor, "items")) {
    adopt(item, "ActiveEffect", collectionAt(item, "effects"), { parent: item });
    adopt(item, "Activity", collectionAt(item.system, "activities"), { item, actor });
  }
  return actor;
}
