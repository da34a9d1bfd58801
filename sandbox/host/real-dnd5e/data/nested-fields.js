import { getType } from "../language/utils.js";
import { DataField } from "./field.js";
import { ObjectField } from "./value-fields.js";

/** A field that answers with a function is read afresh on each access. */
export function assignLive(holder, name, value) {
  if (typeof value === "function") Object.defineProperty(holder, name, { get: value, set() {}, configurable: true });
  else holder[name] = value;
}

export class SchemaField extends DataField {
  constructor(fields, options, context) {
    super(options, context);
    this.fields = {};
    this.extendFields(fields);
  }

  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  extendFields(fields) {
    for (const [name, field] of Object.entries(fields))
      this.fields[name] = Object.assign(field, { name, parent: this });
  }

  [Symbol.iterator]() {
    return Object.values(this.fields).values();
  }

  keys() {
    return Object.keys(this.fields);
  }

  entries() {
    return Object.entries(this.fields);
  }

  has(name) {
    return Object.hasOwn(this.fields, name);
  }

  get(name) {
    return this.fields[name];
  }

  getField(path) {
    return this._getField(typeof path === "string" ? path.split(".") : [...path]);
  }

  _getField(path) {
    return path.length === 0 ? this : this.get(path.shift())?._getField(path);
  }

  _emptyValue() {
    return this.clean({});
  }

  _cast(value) {
    return getType(value) === "Object" ? value : (value.toObject?.() ?? {});
  }

  /** Keys that the schema does not know are dropped without a word. */
  _cleanType(data, options) {
    const inner = { ...options, source: options.source ?? data };
    for (const name in this.fields) {
      if (name in data || !options.partial) data[name] = this.fields[name].clean(data[name], inner);
    }
    for (const name of Object.keys(data)) if (!this.has(name)) delete data[name];
    return data;
  }

  initialize(data, model, options) {
    if (!data) return data;
    const live = {};
    for (const name in this.fields) assignLive(live, name, this.fields[name].initialize(data[name], model, options));
    return live;
  }

  toObject(live) {
    return live && Object.fromEntries(this.entries().map(([name, field]) => [name, field.toObject(live[name])]));
  }

  _castChangeDelta(delta) {
    return this.initialize(this.clean(delta));
  }

  migrateSource(source, data) {
    if (getType(data) !== "Object") return;
    for (const name in this.fields) if (data[name]) this.fields[name].migrateSource?.(source, data[name]);
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options, context) {
    super(model.defineSchema(), options, context);
    this.model = model;
  }

  initialize(data, parent, options) {
    return data && new this.model(data, { ...options, parent });
  }

  toObject(live) {
    return live?.toObject(false) ?? live;
  }

  migrateSource(_source, data) {
    this.model.migrateDataSafe(data);
  }
}

export class TypedObjectField extends ObjectField {
  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }

  #mapped(data, change) {
    return data && Object.fromEntries(Object.entries(data).map(([key, value]) => [key, change(value)]));
  }

  _cleanType(data, options) {
    return Object.assign(
      data,
      this.#mapped(data, (value) => this.element.clean(value, options)),
    );
  }

  initialize(data, model, options) {
    return this.#mapped(data, (value) => this.element.initialize(value, model, options));
  }

  toObject(live) {
    return this.#mapped(live, (value) => this.element.toObject(value));
  }

  migrateSource(source, data) {
    for (const value of Object.values(data)) this.element.migrateSource?.(source, value);
  }
}

export class ArrayField extends DataField {
  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }

  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  _emptyValue() {
    return [];
  }

  _cast(value) {
    if (getType(value) === "Object") return Object.values(value);
    return Array.isArray(value) || value instanceof Set ? [...value] : [value];
  }

  _cleanType(values, options) {
    return values.map((value) => this.element.clean(value, { ...options, partial: false }));
  }

  initialize(values, model, options) {
    return values?.map((value) => this.element.initialize(value, model, options));
  }

  toObject(live) {
    return live && [...live].map((value) => this.element.toObject(value));
  }

  _getField(path) {
    return path.length === 0 ? this : this.element._getField(path.slice(1));
  }

  migrateSource(source, values) {
    if (Array.isArray(values)) for (const value of values) this.element.migrateSource?.(source, value);
  }

  _castChangeDelta(delta) {
    return [parsedOrText(delta)].flat().map((value) => this.element._castChangeDelta(value));
  }

  _applyChangeAdd(values, delta) {
    values.push(...delta);
    return values;
  }
}

export class SetField extends ArrayField {
  initialize(values, model, options) {
    return values && new Set(super.initialize(values, model, options));
  }

  _castChangeDelta(delta) {
    return new Set(super._castChangeDelta(delta));
  }

  _applyChangeAdd(values, delta) {
    return values.union(delta);
  }
}

/** An effect stores the value of each change as text, which may hold JSON. */
export function parsedOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
