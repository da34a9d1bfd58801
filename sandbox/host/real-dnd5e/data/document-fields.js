import { DataField } from "../data/field.js";
import { ObjectField } from "../data/value-fields.js";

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

/** Documents inside another, which the core keeps. */
export class EmbeddedCollectionField extends DataField {
  constructor(documentName) {
    super({ required: true, initial: [] });
    this.documentName = documentName;
  }

  initialize(_sources, parent) {
    return () => parent.collection(this.documentName);
  }

  toObject(collection) {
    return collection.map((document) => document.toObject(false));
  }
}
