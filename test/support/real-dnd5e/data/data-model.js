import { deepClone, diffObject, expandObject, mergeObject } from "../language/utils.js";
import { assignLive, SchemaField } from "./nested-fields.js";

const schemas = new WeakMap();

/** Stored data under `_source`, and live values made from it by a schema. A nested model shares its parent's source. */
export class DataModel {
  static LOCALIZATION_PREFIXES = [];

  constructor(data = {}, { parent = null, ...options } = {}) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "_source", { value: this._initializeSource(data, { parent, ...options }) });
    this._configure(options);
    this._initialize(options);
  }

  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }

  get schema() {
    return this.constructor.schema;
  }

  static *_initializationOrder() {
    yield* this.schema.entries();
  }

  static migrateData(source) {
    this.schema.migrateSource(source, source);
    return source;
  }

  /** Unlike Foundry's, this lets an error through: it would be the stand-in's fault. */
  static migrateDataSafe(source) {
    this.migrateData(source);
    return source;
  }

  static cleanData(source = {}, options = {}) {
    return this.schema.clean(source, options);
  }

  static shimData(source) {
    return source;
  }

  static fromSource(source, options) {
    return new this(source, options);
  }

  _initializeSource(data) {
    const source = data instanceof DataModel ? data.toObject() : data;
    return this.constructor.cleanData(this.constructor.migrateDataSafe(source));
  }

  _configure() {}

  _initialize() {
    for (const [name, field] of this.constructor._initializationOrder()) {
      assignLive(this, name, field.initialize(this._source[name], this, {}));
    }
  }

  reset() {
    this._initialize();
  }

  clone(changes = {}, options = {}) {
    const data = mergeObject(this.toObject(), changes, { performDeletions: true });
    return new this.constructor(data, { parent: this.parent, ...options });
  }

  /** Objects are merged and arrays replaced. Returns what differs. */
  updateSource(changes = {}, { dryRun = false } = {}) {
    const difference = diffObject(this._source, expandObject(changes));
    if (dryRun) return difference;
    mergeObject(this._source, deepClone(difference), { performDeletions: true });
    this.constructor.cleanData(this._source);
    this._initialize();
    return difference;
  }

  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }

  toJSON() {
    return this.toObject();
  }
}

/** The `system` of a document. */
export class TypeDataModel extends DataModel {
  get modelProvider() {
    return globalThis.game.system;
  }

  prepareBaseData() {}
  prepareDerivedData() {}
  async _preCreate() {}
  async _preUpdate() {}
  async _preDelete() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
}
