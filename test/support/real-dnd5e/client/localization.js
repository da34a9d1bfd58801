import { expandObject, getProperty } from "../language/utils.js";

export class Localization {
  lang = "en";
  _fallback = {};

  constructor(translations) {
    this.translations = expandObject(translations);
  }

  /** It only labels the fields of forms. */
  static localizeDataModel() {}

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key) {
    return this.has(key) ? getProperty(this.translations, key) : key;
  }

  format(key, values = {}) {
    return this.localize(key).replace(/\{([^}]+)\}/g, (_, name) => values[name]);
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
