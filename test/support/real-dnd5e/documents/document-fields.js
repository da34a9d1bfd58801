import { DataField } from "../data/field.js";
import { ObjectField } from "../data/value-fields.js";
import { Collection } from "../language/collection.js";
import { randomID } from "../language/utils.js";

/** `system`, whose model depends on the document's type. */
export class TypeDataField extends ObjectField {
  constructor(documentName) {
    super();
    this.documentName = documentName;
  }

  #modelFor(type) {
    return globalThis.CONFIG[this.documentName].dataModels[type];
  }

  getInitialValue(source) {
    return this._cleanType({}, { source });
  }

  _cleanType(data, { source, partial }) {
    return this.#modelFor(source.type)?.cleanData(data, { partial }) ?? data;
  }

  initialize(data, document) {
    const Model = this.#modelFor(document._source.type);
    return Model ? new Model(data, { parent: document }) : super.initialize(data);
  }

  toObject(live) {
    return live.toObject?.(false) ?? super.toObject(live);
  }

  migrateSource(source, data) {
    this.#modelFor(source.type)?.migrateDataSafe(data);
  }
}

/** Documents inside another. They keep their identity when it is reset, and are prepared only by it. */
export class EmbeddedCollectionField extends DataField {
  constructor(documentName) {
    super({ required: true, initial: [] });
    this.documentName = documentName;
  }

  initialize(sources, parent) {
    const DocumentClass = globalThis.CONFIG[this.documentName].documentClass;
    const collection = parent[this.name] ?? new Collection();
    const known = new Map(collection.entries());
    collection.clear();
    for (const source of sources) {
      source._id ??= randomID();
      const existing = known.get(source._id);
      existing?._initialize({ byParent: true });
      collection.set(source._id, existing ?? new DocumentClass(source, { parent, byParent: true }));
    }
    return collection;
  }

  toObject(collection) {
    return collection.map((document) => document.toObject(false));
  }
}
