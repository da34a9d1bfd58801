import { ActiveEffect as CoreEffect } from "../documents/active-effect.js";
import { MODE_NAMES } from "./data/field.js";
import { ArrayField, parsedOrText, SchemaField, SetField } from "./data/nested-fields.js";
import { BooleanField, HTMLField, NumberField, ObjectField, StringField } from "./data/value-fields.js";
import { typed } from "./documents.js";
import { getProperty, setProperty } from "./language/utils.js";

/** Where no schema says what a value is, the change takes the type of the value that is there. */
function castLike(current, text) {
  if (typeof current === "number") return Number(text) || 0;
  if (typeof current === "string") return String(text);
  if (typeof current === "boolean") return Boolean(parsedOrText(text));
  return Array.isArray(current) ? [parsedOrText(text)].flat() : parsedOrText(text);
}

/** An effect as on Foundry 13: numeric modes, and no expiry. */
export class ActiveEffect extends typed(CoreEffect) {
  static defineSchema() {
    const change = new SchemaField({
      key: new StringField({ required: true }),
      value: new StringField({ required: true }),
      mode: new NumberField({ initial: MODE_NAMES.indexOf("Add") }),
      priority: new NumberField(),
    });
    return {
      ...super.defineSchema(),
      changes: new ArrayField(change),
      description: new HTMLField(),
      disabled: new BooleanField(),
      duration: new ObjectField(),
      origin: new StringField({ nullable: true, blank: false, initial: null }),
      statuses: new SetField(new StringField()),
      transfer: new BooleanField({ initial: true }),
    };
  }

  static applyField(model, change, field) {
    const value = field.applyChange(getProperty(model, change.key), model, change);
    setProperty(model, change.key, value);
    return value;
  }

  get target() {
    return this.parent?.documentName === "Actor" ? this.parent : this.transfer ? this.parent?.parent : this.parent;
  }

  get isSuppressed() {
    return this.system.isSuppressed ?? false;
  }

  get isTemporary() {
    return (this.duration.seconds ?? this.duration.rounds ?? this.duration.turns) > 0 || this.statuses.size > 0;
  }

  apply(model, change) {
    const { key } = change;
    const field = key.startsWith("system.")
      ? model.system.schema?.getField(key.slice("system.".length))
      : model.schema.getField(key);
    if (field) return { [key]: this.constructor.applyField(model, change, field) };
    const changes = {};
    this._applyLegacy(model, change, changes);
    return changes;
  }

  _applyLegacy(model, change, changes) {
    const current = getProperty(model, change.key) ?? null;
    const mode = MODE_NAMES[change.mode].replace("Downgrade", "Upgrade");
    this[`_apply${mode}`](model, change, current, castLike(current, change.value), changes);
    for (const [key, value] of Object.entries(changes)) setProperty(model, key, value);
  }

  _applyCustom() {}

  _applyAdd(_model, { key }, current, delta, changes) {
    if (typeof current === "boolean") changes[key] = current || delta;
    else changes[key] = current === null ? delta : Array.isArray(current) ? current.concat(delta) : current + delta;
  }

  _applyMultiply(_model, { key }, current, delta, changes) {
    if (typeof current === "number") changes[key] = current * delta;
  }

  _applyOverride(_model, { key }, _current, delta, changes) {
    changes[key] = delta;
  }

  _applyUpgrade(_model, { key, mode }, current, delta, changes) {
    if (MODE_NAMES[mode] === "Upgrade" ? delta > current : delta < current) changes[key] = delta;
  }

  _displayScrollingStatus() {}

  async _preCreate(data, options, user) {
    if (this.parent?.documentName === "Actor") this.updateSource({ transfer: false });
    return super._preCreate(data, options, user);
  }
}
