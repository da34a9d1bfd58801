import { expandObject, getProperty, mergeObject, type Source } from "./source.js";

export class Localization {
  lang = "en";
  readonly translations: Source = {};

  /** Later files win, so the fallback language goes first. */
  add(file: Source): void {
    mergeObject(this.translations, expandObject(file));
  }

  has(key: string): boolean {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key: string): string {
    return this.has(key) ? (getProperty(this.translations, key) as string) : key;
  }
}
