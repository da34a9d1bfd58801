import { deepClone, getType } from "../language/utils.js";
import { DataField } from "./field.js";

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  _cast(value) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }

  _applyChangeAdd(value, delta) {
    return value || delta;
  }
}

export class NumberField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, min: undefined, max: undefined, integer: false, choices: undefined };
  }

  _cast(value) {
    return value === "" && this.nullable ? null : Number(value);
  }

  _cleanType(value) {
    if (value === null) return value;
    return Math.clamp(this.integer ? Math.round(value) : value, this.min ?? -Infinity, this.max ?? Infinity);
  }
}

export class IntegerSortField extends NumberField {
  static get _defaults() {
    return { ...super._defaults, required: true, nullable: false, integer: true, initial: 0 };
  }
}

export class StringField extends DataField {
  constructor(options = {}, context = {}) {
    super(options, context);
    if (this.choices) this.blank = options.blank ?? false;
  }

  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true, choices: undefined };
  }

  _emptyValue() {
    return this.blank ? "" : super._emptyValue();
  }

  clean(value, options) {
    const trimmed = typeof value === "string" && this.trim ? value.trim() : value;
    return super.clean(trimmed === "" && !this.blank ? undefined : trimmed, options);
  }

  _cast(value) {
    return String(value);
  }
}

export class HTMLField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
}

/** A string that names something, or `null`. */
class ReferenceField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true, blank: false, nullable: true, initial: null };
  }
}

export class DocumentIdField extends ReferenceField {
  _cast(value) {
    return value._id ?? String(value);
  }
}

export class ForeignDocumentField extends DocumentIdField {
  constructor(model, options, context) {
    super(options, context);
    this.model = model;
  }

  initialize(id) {
    return this.options.idOnly ? id : () => globalThis.game.client.collection(this.model.documentName).get(id) ?? null;
  }

  toObject(value) {
    return value?._id ?? value;
  }
}

export { ReferenceField as DocumentUUIDField, ReferenceField as FilePathField, NumberField as AngleField };

export class ObjectField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  _emptyValue() {
    return {};
  }

  _cast(value) {
    const plain = value.toObject?.() ?? value;
    return getType(plain) === "Object" ? plain : {};
  }

  initialize(value) {
    return deepClone(value);
  }

  toObject(value) {
    return deepClone(value);
  }
}

export { ObjectField as DocumentFlagsField };
