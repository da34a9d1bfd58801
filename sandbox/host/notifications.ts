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

  info(text: string): void {
    this.#notify("info", text);
  }

  warn(text: string): void {
    this.#notify("warn", text);
  }

  error(text: string): void {
    this.#notify("error", text);
  }

  #notify(type: Notification["type"], text: string): void {
    const notification = { type, text };
    this.log.push(notification);
    this.#client.hooks.callAll("sandbox.notify", notification);
  }
}
