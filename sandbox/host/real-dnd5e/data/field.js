import { deepClone } from "../language/utils.js";

export const EFFECT_MODES = { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 };

/** The suffix of the method that applies a change, by its mode. */
export const MODE_NAMES = ["Custom", "Multiply", "Add", "Downgrade", "Upgrade", "Override"];

/** One entry of a schema: it cleans stored data, makes the live value from it, and takes an effect's changes. */
export class DataField {
  constructor(options = {}, { name, parent } = {}) {
    Object.assign(this, { name, parent, options });
    for (const [key, fallback] of Object.entries(this.constructor._defaults)) {
      this[key] = key in options ? options[key] : fallback;
    }
  }

  static get _defaults() {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filterJoin(".");
  }

  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required ? this._emptyValue() : undefined;
  }

  _emptyValue() {
    return this.nullable ? null : undefined;
  }

  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    return this._cleanType(this._cast(value), options);
  }

  _cast(value) {
    return value;
  }

  _cleanType(value) {
    return value;
  }

  initialize(value) {
    return value;
  }

  toObject(value) {
    return value;
  }

  _getField(path) {
    return path.length === 0 ? this : undefined;
  }

  applyChange(value, model, change) {
    const delta = this._castChangeDelta(change.value);
    return this[`_applyChange${MODE_NAMES[change.mode]}`](value, delta, model, change);
  }

  _castChangeDelta(delta) {
    return this._cast(delta);
  }

  _applyChangeCustom(value) {
    return value;
  }

  _applyChangeMultiply(value, delta) {
    return value * delta;
  }

  _applyChangeAdd(value, delta) {
    return value + delta;
  }

  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }

  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }

  _applyChangeOverride(_value, delta) {
    return delta;
  }
}
