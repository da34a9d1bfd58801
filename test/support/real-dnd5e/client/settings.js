import { DataModel } from "../data/data-model.js";
import { isSubclass } from "../language/utils.js";

export class Settings {
  settings = new Map();
  #values;

  /** `values` is keyed as `namespace.key`. */
  constructor(values) {
    this.#values = new Map(Object.entries(values));
  }

  register(namespace, key, setting) {
    this.settings.set(`${namespace}.${key}`, { ...setting, namespace, key });
  }

  registerMenu() {}

  get(namespace, key) {
    const name = `${namespace}.${key}`;
    const setting = this.settings.get(name);
    if (!setting) throw new Error(`"${name}" is not a registered game setting`);
    const value = this.#values.get(name) ?? setting.default ?? setting.type?.getInitialValue?.();
    return isSubclass(setting.type, DataModel) ? new setting.type({ ...value }) : value;
  }

  async set(namespace, key, value) {
    this.#values.set(`${namespace}.${key}`, value);
    this.settings.get(`${namespace}.${key}`).onChange?.(value);
    return value;
  }
}
