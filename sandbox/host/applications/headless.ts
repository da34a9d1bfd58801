import type { Source } from "../source.js";

/** Without a DOM, a module can still define and create its windows. They never open. */
class ApplicationV2 {
  readonly rendered = false;

  constructor(readonly options: Source = {}) {}

  render(): Promise<this> {
    return Promise.resolve(this);
  }

  close(): Promise<this> {
    return Promise.resolve(this);
  }
}

export const HEADLESS_APPLICATIONS = {
  api: { ApplicationV2, HandlebarsApplicationMixin: (base: unknown): unknown => base },
};
