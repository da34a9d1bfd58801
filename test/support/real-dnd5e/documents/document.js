import { DataModel } from "../data/data-model.js";
import { DocumentIdField, ObjectField, StringField } from "../data/value-fields.js";
import { getProperty } from "../language/utils.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./database.js";
import { EmbeddedCollectionField, TypeDataField } from "./document-fields.js";

export const OWNERSHIP_LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** A subclass names itself, its collection and the documents that it embeds in `metadata`. */
export class Document extends DataModel {
  static metadata = {};

  static get documentName() {
    return this.metadata.name;
  }

  static get implementation() {
    return globalThis.CONFIG[this.documentName].documentClass;
  }

  static get TYPES() {
    return ["base", ...Object.keys(globalThis.CONFIG[this.documentName].dataModels)];
  }

  static defineSchema() {
    const embedded = Object.entries(this.metadata.embedded ?? {});
    return {
      _id: new DocumentIdField(),
      name: new StringField({ required: true }),
      img: new StringField({ required: true }),
      type: new StringField({ initial: "base" }),
      // Before `system`, whose fields may point at embedded documents.
      ...Object.fromEntries(embedded.map(([name, key]) => [key, new EmbeddedCollectionField(name)])),
      system: new TypeDataField(this.documentName),
      flags: new ObjectField(),
      _stats: new ObjectField(),
    };
  }

  static createDocuments(list, options = {}) {
    return createDocuments(this.implementation, list, options);
  }

  static updateDocuments(list, options = {}) {
    return updateDocuments(this.implementation, list, options);
  }

  static deleteDocuments(ids, options = {}) {
    return deleteDocuments(this.implementation, ids, options);
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  get id() {
    return this._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get uuid() {
    const prefix = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return [prefix, this.documentName, this.id].filterJoin(".");
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  get inCompendium() {
    return Boolean(this.pack);
  }

  get isOwner() {
    return this.testUserPermission(globalThis.game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return globalThis.game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, level) {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user, level) ?? false;
    return (this.ownership[user.id] ?? this.ownership.default ?? 0) >= (OWNERSHIP_LEVELS[level] ?? level);
  }

  getRelativeUUID(relative) {
    return this.uuid.replace(relative.uuid, "");
  }

  _configure({ pack }) {
    Object.defineProperty(this, "pack", { value: pack ?? this.parent?.pack ?? null });
  }

  _initialize({ byParent = false } = {}) {
    super._initialize();
    if (!byParent) this.prepareData();
  }

  prepareData() {
    this.system.prepareBaseData?.();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.system.prepareDerivedData?.();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {
    for (const key of Object.values(this.constructor.metadata.embedded ?? {})) {
      for (const document of this[key]) document.prepareData();
    }
  }

  prepareDerivedData() {}

  clone(changes = {}, { keepId = false, ...options } = {}) {
    return super.clone(keepId ? changes : { ...changes, _id: null }, { pack: this.pack, ...options });
  }

  async update(changes, options) {
    const list = [{ ...changes, _id: this.id }];
    return (await this.constructor.updateDocuments(list, { ...options, parent: this.parent }))[0];
  }

  async delete(options) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }

  getFlag(scope, key) {
    return getProperty(this.flags?.[scope], key);
  }

  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  unsetFlag(scope, key) {
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  getEmbeddedCollection(name) {
    const embedded = this.constructor.metadata.embedded ?? {};
    const key = embedded[name] ?? Object.values(embedded).find((collection) => collection === name);
    if (!key) throw new Error(`A ${this.documentName} embeds no ${name}.`);
    return this[key];
  }

  getEmbeddedDocument(name, id) {
    return this.getEmbeddedCollection(name).get(id);
  }

  createEmbeddedDocuments(name, list, options) {
    return globalThis.CONFIG[name].documentClass.createDocuments(list, { ...options, parent: this });
  }

  updateEmbeddedDocuments(name, list, options) {
    return globalThis.CONFIG[name].documentClass.updateDocuments(list, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(name, ids, options) {
    return globalThis.CONFIG[name].documentClass.deleteDocuments(ids, { ...options, parent: this });
  }
}

for (const step of ["_preCreate", "_preUpdate", "_preDelete", "_onCreate", "_onUpdate", "_onDelete"]) {
  Document.prototype[step] = function (...details) {
    return this.system[step]?.(...details);
  };
}
