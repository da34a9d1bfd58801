import { Model } from "../../documents/model.js";
import { assignLive, SchemaField } from "./nested-fields.js";

const schemas = new WeakMap();

/** Gives a kind of model a schema, which migrates and cleans its stored data, and makes its live values. */
export const withSchema = (Base) =>
  class extends Base {
    static LOCALIZATION_PREFIXES = [];

    static get schema() {
      if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
      return schemas.get(this);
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

    get schema() {
      return this.constructor.schema;
    }

    toObject(source = true) {
      return source ? super.toObject() : this.schema.toObject(this);
    }

    _initializeSource(data) {
      return this.constructor.cleanData(
        this.constructor.migrateDataSafe(data instanceof Model ? data.toObject() : data),
      );
    }

    _configure(options) {
      super._configure?.(options);
    }

    _cleanSource() {
      this.constructor.cleanData(this._source);
    }

    _copySource() {
      for (const [name, field] of this.constructor._initializationOrder()) {
        assignLive(this, name, field.initialize(this._source[name], this, {}));
      }
    }
  };

export class DataModel extends withSchema(Model) {
  /** Documents count too, though they get their schema further down. */
  static [Symbol.hasInstance](value) {
    return Object.prototype.isPrototypeOf.call((this === DataModel ? Model : this).prototype, value);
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
