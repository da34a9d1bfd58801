import type { Client } from "../client.js";
import { Collection } from "../collection.js";
import { expandObject, getProperty, mergeObject, type Source } from "../source.js";
import { LIST_FIELDS, listOf, type DocumentName } from "../store.js";
import type { Documents } from "./classes.js";
import type { User } from "./user.js";

export const OWNERSHIP_LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;

export class Document {
  static readonly documentName: DocumentName;
  static readonly embedded: readonly DocumentName[] = [];
  /** Fields that a source may leave out. */
  static readonly defaults: Source = {};

  declare name: string;
  declare type: string;
  declare flags: Record<string, Source | undefined>;
  declare ownership?: Record<string, number>;
  readonly #collections = new Map<DocumentName, Collection<Document>>();

  constructor(
    readonly client: Client,
    readonly _source: Source,
    readonly parent: Document | null,
  ) {
    for (const [key, value] of Object.entries({ flags: {}, ...this.#class.defaults })) {
      if (_source[key] === undefined) _source[key] = structuredClone(value);
    }
    for (const type of this.#class.embedded) {
      const documents = listOf(_source, type).map((source) => client.instantiate(type, source, this));
      this.#collections.set(type, new Collection(documents.map((document) => [document.id, document])));
    }
  }

  get #class(): typeof Document {
    return this.constructor as typeof Document;
  }

  get documentName(): DocumentName {
    return this.#class.documentName;
  }

  get id(): string {
    return this._source._id as string;
  }

  get uuid(): string {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get isOwner(): boolean {
    return this.testUserPermission(this.client.user, "OWNER");
  }

  get hasPlayerOwner(): boolean {
    return this.client.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /** The document that is prepared anew when this one changes. */
  get preparedWith(): Document {
    return this;
  }

  collection<Type extends DocumentName>(type: Type): Collection<Documents[Type]> {
    return (this.#collections.get(type) ?? new Collection()) as Collection<Documents[Type]>;
  }

  getEmbeddedCollection<Type extends DocumentName>(type: Type): Collection<Documents[Type]> {
    return this.collection(type);
  }

  /** Prepares a new document and all that it holds. */
  initialize(): void {
    this.#copySource();
    for (const child of this.#children()) if (child.preparedWith === child) child.initialize();
    this.reset();
  }

  /** Throws away what was derived, and derives it again. */
  reset(): void {
    this.#copySource();
    for (const child of this.#children()) if (child.preparedWith !== child) child.reset();
    this.prepareData();
  }

  prepareData(): void {}

  testUserPermission(user: User, level: keyof typeof OWNERSHIP_LEVELS | number): boolean {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user, level) ?? false;
    const needed = typeof level === "number" ? level : OWNERSHIP_LEVELS[level];
    return (this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP_LEVELS.NONE) >= needed;
  }

  toObject(): Source {
    return structuredClone(this._source);
  }

  toJSON(): Source {
    return this._source;
  }

  /** For a draft, in a `preCreate` hook. */
  updateSource(changes: Source): void {
    mergeObject(this._source, expandObject(changes));
    this.reset();
  }

  getFlag(scope: string, key: string): unknown {
    return getProperty(this.flags[scope], key);
  }

  setFlag(scope: string, key: string, value: unknown): Promise<this | undefined> {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  unsetFlag(scope: string, key: string): Promise<this | undefined> {
    return this.update({ [`flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&")]: null });
  }

  /** Resolves to `undefined` if nothing changed. */
  async update(changes: Source, options: Source = {}): Promise<this | undefined> {
    const list = [{ ...changes, _id: this.id }];
    const [updated] = await this.client.database.update(this.documentName, this.parent, list, options);
    return updated as this | undefined;
  }

  async delete(options: Source = {}): Promise<this | undefined> {
    const [deleted] = await this.client.database.delete(this.documentName, this.parent, [this.id], options);
    return deleted as this | undefined;
  }

  createEmbeddedDocuments<Type extends DocumentName>(
    type: Type,
    list: Source[],
    options: Source = {},
  ): Promise<Documents[Type][]> {
    return this.client.database.create(type, this, list, options) as Promise<Documents[Type][]>;
  }

  updateEmbeddedDocuments<Type extends DocumentName>(
    type: Type,
    list: Source[],
    options: Source = {},
  ): Promise<Documents[Type][]> {
    return this.client.database.update(type, this, list, options) as Promise<Documents[Type][]>;
  }

  deleteEmbeddedDocuments<Type extends DocumentName>(
    type: Type,
    ids: string[],
    options: Source = {},
  ): Promise<Documents[Type][]> {
    return this.client.database.delete(type, this, ids, options) as Promise<Documents[Type][]>;
  }

  /** On the initiating client, where a draft can add to its `_source`. */
  _preCreate(): void {}

  /** On the initiating client. It may add to both arguments, and `false` cancels the update. */
  _preUpdate?(changes: Source, options: Source): Promise<boolean | void> | boolean | void;

  _onCreate?(options: Source, userId: string): void;

  _onUpdate?(changes: Source, options: Source, userId: string): void;

  _onDelete?(options: Source, userId: string): void;

  #children(): Document[] {
    return [...this.#collections.values()].flatMap(({ contents }) => contents);
  }

  #copySource(): void {
    const lists: string[] = this.#class.embedded.map((type) => LIST_FIELDS[type]);
    for (const [key, value] of Object.entries(this._source)) {
      const isComputed = key in this && !Object.hasOwn(this, key);
      if (!isComputed && !lists.includes(key)) (this as Source)[key] = structuredClone(value);
    }
  }
}
