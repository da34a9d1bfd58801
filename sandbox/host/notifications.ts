import type { Client } from "./client.js";

export interface Notification {
  readonly type: "info" | "warn" | "error";
  readonly text: string;
}

export class Notifications {
  readonly log: Notification[] = [];
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  info(text: string, options?: { localize?: boolean }): void {
    this.#notify("info", text, options);
  }

  warn(text: string, options?: { localize?: boolean }): void {
    this.#notify("warn", text, options);
  }

  error(text: string, options?: { localize?: boolean }): void {
    this.#notify("error", text, options);
  }

  #notify(type: Notification["type"], text: string, { localize = false } = {}): void {
    const notification = { type, text: localize ? this.#client.i18n.localize(text) : text };
    this.log.push(notification);
    this.#client.hooks.callAll("sandbox.notify", notification);
  }
}
