import type { Client } from "../client.js";
import { Collection } from "../collection.js";
import { runningClient } from "../running.js";
import { deepClone, getProperty, randomId, type Source } from "../source.js";
import { LIST_FIELDS, listOf, type DocumentName } from "../store.js";
import type { Documents } from "./classes.js";
import { Model, type ModelOptions } from "./model.js";
import type { User } from "./user.js";

/** `false` cancels the change. */
export type Verdict = Promise<boolean | void> | boolean | void;

export const OWNERSHIP_LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;

export class Document extends Model {
  static readonly documentName: DocumentName;
  static readonly embedded: readonly DocumentName[] = [];
  /** Fields that a source may leave out. */
  static readonly defaults: Source = {};

  declare name: string;
  declare type: string;
  declare flags: Record<string, Source | undefined>;
  declare ownership?: Record<string, number>;
  declare readonly parent: Document | null;
  declare readonly client: Client;
  /** The compendium that it is in. */
  declare readonly pack: string | null;
  declare private readonly _collections: Map<DocumentName, Collection<Document>>;

  /** The system's subclass. */
  static get implementation(): typeof Document {
    return runningClient().config[this.documentName].documentClass;
  }

  static createDocuments(list: Source[], { parent = null, ...options }: Source = {}): Promise<Document[]> {
    return runningClient().database.create(this.documentName, parent as Document | null, list, options);
  }

  static async create(data: Source, options?: Source): Promise<Document | undefined> {
    return (await this.createDocuments([data], options))[0];
  }

  private get _class(): typeof Document {
    return this.constructor as typeof Document;
  }

  get documentName(): DocumentName {
    return this._class.documentName;
  }

  get id(): string {
    return this._source._id as string;
  }

  get uuid(): string {
    const prefix = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [prefix, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isEmbedded(): boolean {
    return this.parent !== null;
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
    return (this._collections.get(type) ?? new Collection()) as Collection<Documents[Type]>;
  }

  /** By the type of its documents, or by the name of its field. */
  getEmbeddedCollection(name: string): Collection<Document> {
    const type = this._class.embedded.find((each) => each === name || LIST_FIELDS[each] === name);
    if (!type) throw new Error(`A ${this.documentName} embeds no ${name}.`);
    return this.collection(type);
  }

  getEmbeddedDocument(name: string, id: string): Document | undefined {
    return this.getEmbeddedCollection(name).get(id);
  }

  prepareData(): void {
    void this._tellSystem("prepareBaseData");
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    void this._tellSystem("prepareDerivedData");
    this.prepareDerivedData();
  }

  prepareBaseData(): void {}

  prepareEmbeddedDocuments(): void {
    for (const child of this._children) if (child.preparedWith !== child) child.prepareData();
  }

  prepareDerivedData(): void {}

  testUserPermission(user: User, level: keyof typeof OWNERSHIP_LEVELS | number): boolean {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user, level) ?? false;
    const needed = typeof level === "number" ? level : OWNERSHIP_LEVELS[level];
    return (this.ownership[user.id] ?? this.ownership.default ?? OWNERSHIP_LEVELS.NONE) >= needed;
  }

  /** A copy that is not stored. */
  override clone(changes: Source = {}, { keepId = false, ...options }: ModelOptions = {}): this {
    return super.clone(keepId ? changes : { ...changes, _id: null }, {
      client: this.client,
      pack: this.pack,
      ...options,
    });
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

  /** The steps before a change run on the initiating client, and may add to a draft's source and to their arguments. */
  _preCreate(data: Source, options: Source, user: User): Verdict {
    return this._tellSystem("_preCreate", data, options, user);
  }

  _preUpdate(changes: Source, options: Source, user: User): Verdict {
    return this._tellSystem("_preUpdate", changes, options, user);
  }

  _preDelete(options: Source, user: User): Verdict {
    return this._tellSystem("_preDelete", options, user);
  }

  _onCreate(data: Source, options: Source, userId: string): void {
    void this._tellSystem("_onCreate", data, options, userId);
  }

  _onUpdate(changes: Source, options: Source, userId: string): void {
    void this._tellSystem("_onUpdate", changes, options, userId);
  }

  _onDelete(options: Source, userId: string): void {
    void this._tellSystem("_onDelete", options, userId);
  }

  override _initializeSource(data: Source, options: ModelOptions): Source {
    const source = super._initializeSource(data, options);
    for (const [key, value] of Object.entries({ flags: {}, ...this._class.defaults })) {
      if (source[key] === undefined) source[key] = deepClone(value);
    }
    return source;
  }

  override _configure({ client, pack }: ModelOptions): void {
    Object.defineProperties(this, {
      client: { value: client ?? this.parent?.client ?? runningClient() },
      pack: { value: pack ?? this.parent?.pack ?? null },
      _collections: { value: new Map(this._class.embedded.map((type) => [type, new Collection()])) },
    });
  }

  /** A child that is prepared with this document is made anew each time, and any other only when it first appears. */
  override _initialize({ byParent = false } = {}): void {
    const added = this._class.embedded.flatMap((type) => this._listEmbedded(type));
    for (const child of this._children) if (child.preparedWith !== child) child._initialize({ byParent: true });
    super._initialize();
    for (const child of added) if (child.preparedWith === child) child.reset();
    if (!byParent) this.prepareData();
  }

  private get _children(): Document[] {
    return [...this._collections.values()].flatMap(({ contents }) => contents);
  }

  /** Brings a collection into line with its sources, and returns the documents that are new in it. */
  private _listEmbedded(type: DocumentName): Document[] {
    const collection = this._collections.get(type)!;
    const known = new Set(collection);
    collection.clear();
    for (const source of listOf(this._source, type)) {
      collection.set((source._id ??= randomId()) as string, this.client.instantiate(type, source, this));
    }
    return collection.filter((document) => !known.has(document));
  }

  /** `system` takes part in each step where it is a model, and not plain data. */
  private _tellSystem(step: string, ...details: unknown[]): Verdict {
    const { system } = this as { system?: Record<string, ((...details: unknown[]) => Verdict) | undefined> };
    return system?.[step]?.(...details);
  }
}
