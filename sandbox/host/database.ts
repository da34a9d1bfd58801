import type { Client } from "./client.js";
import type { Collection } from "./collection.js";
import type { Document, Verdict } from "./documents/document.js";
import { Model } from "./documents/model.js";
import { diffObject, expandObject, overTheWire, randomId, type Source } from "./source.js";
import { applyChange, type Change, type DocumentName, type WorldData } from "./store.js";

type Step = "Create" | "Update" | "Delete";

/** Creates, updates and deletes a client's documents, with the host's hooks before and after. */
export class Database {
  readonly #client: Client;
  readonly #data: WorldData;

  constructor(client: Client, data: WorldData) {
    this.#client = client;
    this.#data = data;
  }

  async create(type: DocumentName, parent: Document | null, list: Source[], options: Source): Promise<Document[]> {
    const client = this.#client;
    client.hostCall(`create ${type}`);
    const data: Source[] = [];
    for (const entry of list) {
      const given = expandObject(entry instanceof Model ? entry.toObject() : entry);
      const source = overTheWire({ ...given, _id: (options.keepId && given._id) || randomId() });
      const draft = client.instantiate(type, source, parent);
      draft.reset();
      if (!(await this.#allows(draft, "Create", given, options))) continue;
      data.push(draft._source);
    }
    return this.#send({ action: "create", type, parentUuid: parent?.uuid, data, options });
  }

  async update(type: DocumentName, parent: Document | null, list: Source[], options: Source): Promise<Document[]> {
    const client = this.#client;
    client.hostCall(`update ${type}`);
    const data: Source[] = [];
    for (const { _id, ...given } of list) {
      const document = this.#existing(type, parent, _id);
      const changes = expandObject(given);
      if (!(await this.#allows(document, "Update", changes, options))) continue;
      const difference = diffObject(document._source, overTheWire(expandObject(changes)));
      if (Object.keys(difference).length > 0) data.push({ ...difference, _id });
    }
    return this.#send({ action: "update", type, parentUuid: parent?.uuid, data, options });
  }

  async delete(type: DocumentName, parent: Document | null, ids: string[], options: Source): Promise<Document[]> {
    const client = this.#client;
    client.hostCall(`delete ${type}`);
    const data: Source[] = [];
    for (const _id of new Set(ids)) {
      if (await this.#allows(this.#existing(type, parent, _id), "Delete", options)) data.push({ _id });
    }
    return this.#send({ action: "delete", type, parentUuid: parent?.uuid, data, options });
  }

  /** Takes in a change that the world has accepted. */
  apply(change: Change): Document[] {
    const client = this.#client;
    const { action, type, data, options, userId } = change;
    const parent = change.parentUuid ? client.fromUuid(change.parentUuid) : null;
    const collection: Collection<Document> = (parent ?? client).collection(type);
    applyChange(this.#data, change);
    const documents = data.map((source) => {
      const document =
        action === "create" ? client.instantiate(type, source, parent) : collection.get(source._id as string)!;
      if (action === "delete") collection.delete(document.id);
      else collection.set(document.id, document);
      if (action === "update") document._cleanSource?.();
      return document;
    });
    for (const document of new Set(documents.map(({ preparedWith }) => preparedWith))) document.reset();
    documents.forEach((document, index) => {
      if (action === "create") document._onCreate(data[index]!, options, userId);
      else if (action === "update") document._onUpdate(data[index]!, options, userId);
      else document._onDelete(options, userId);
      client.hooks.callAll(action + type, document, ...(action === "update" ? [data[index]] : []), options, userId);
    });
    client.hooks.callAll("sandbox.change", change);
    return documents;
  }

  async #send(change: Omit<Change, "userId">): Promise<Document[]> {
    if (change.data.length === 0) return [];
    return (await this.#client.connection.change({ ...change, userId: this.#client.userId })) as Document[];
  }

  #existing(type: DocumentName, parent: Document | null, id: unknown): Document {
    const document = (parent ?? this.#client).collection(type).get(id as string);
    if (!document) throw new Error(`${type} "${String(id)}" does not exist!`);
    return document;
  }

  /** Asks the document, and then the hooks. */
  async #allows(document: Document, step: Step, ...details: Source[]): Promise<boolean> {
    const { hooks, user } = this.#client;
    const { documentName } = document;
    const ask = document[`_pre${step}`].bind(document) as (...details: unknown[]) => Verdict;
    // A draft learns its owner by being asked.
    const verdict = step === "Create" || document.isOwner ? await ask(...details, user) : undefined;
    if (!document.isOwner)
      throw new Error(`User ${user.name} lacks permission to ${step.toLowerCase()} ${documentName}`);
    return verdict !== false && hooks.call(`pre${step}${documentName}`, document, ...details, user.id);
  }
}
