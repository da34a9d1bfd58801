import type { Client } from "./client.js";
import { delay } from "./habits.js";
import { randomId } from "./source.js";
import type { Change } from "./store.js";
import type { Link, Packet } from "./world.js";

/** A client's requests to the world, and what it does with the packets that come back. */
export class Connection {
  activeUserIds: readonly string[];
  paused = false;
  readonly #client: Client;
  readonly #link: Link;
  readonly #waiting = new Map<string, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();

  constructor(client: Client, link: Link) {
    this.#client = client;
    this.#link = link;
    this.activeUserIds = [client.userId];
  }

  open(): void {
    this.#link.listen((packet) => this.#client.run(() => this.#receive(packet)));
  }

  /** As when a tab is closed: what the client waits for never comes, and nothing that it sends arrives. */
  close(): void {
    this.#link.close();
  }

  /** Resolves to the documents concerned, once this client has applied the change. */
  change(change: Change): Promise<unknown> {
    return this.#request({ kind: "change", id: randomId(), change });
  }

  async query(to: string, name: string, data: unknown, timeout?: number): Promise<unknown> {
    const { habits } = this.#client;
    this.#client.hostCall("User#query");
    if (habits.queries === "rejected") throw new Error(`User [${to}] has disconnected`);
    if (habits.queries === "silent") return new Promise(() => undefined);
    const answer = this.#request({ kind: "query", id: randomId(), to, name, data, timeout });
    if (timeout === undefined) return answer;
    return Promise.race([answer, delay(timeout).then(() => Promise.reject(new Error("operation has timed out")))]);
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.#link.send({ kind: "pause", paused });
  }

  #request(packet: Packet & { id: string }): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(packet.id, { resolve, reject });
      this.#link.send(packet);
    });
  }

  #receive(packet: Packet): void {
    switch (packet.kind) {
      case "change":
        return this.#apply(packet);
      case "outcome":
        return this.#finish(packet);
      case "query":
        return void this.#answer(packet);
      case "pause":
        this.paused = packet.paused;
        return this.#client.hooks.callAll("pauseGame", packet.paused);
      case "presence":
        return this.#notePresence(packet.userIds);
    }
  }

  /** A fault in a document's own code must not leave the change's author waiting. */
  #apply({ id, change }: Extract<Packet, { kind: "change" }>): void {
    try {
      this.#finish({ id, result: this.#client.database.apply(change) });
    } catch (error) {
      this.#client.hooks.report(error);
      this.#finish({ id, error: (error as Error).message });
    }
  }

  #finish({ id, result, error }: { id: string; result?: unknown; error?: string }): void {
    const request = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error === undefined) request?.resolve(result);
    else request?.reject(new Error(error));
  }

  async #answer({ id, name, data, timeout }: Extract<Packet, { kind: "query" }>): Promise<void> {
    try {
      const handler = this.#client.config.queries[name];
      if (!handler) throw new Error(`User query '${name}' is not registered`);
      const options = this.#client.habits.generation >= 14 ? { timeout } : undefined;
      this.#link.send({ kind: "outcome", id, result: await handler(data, options) });
    } catch (error) {
      this.#link.send({ kind: "outcome", id, error: (error as Error).message });
    }
  }

  #notePresence(userIds: readonly string[]): void {
    const before = this.activeUserIds;
    this.activeUserIds = userIds;
    for (const user of this.#client.users) {
      if (user.active !== before.includes(user.id)) this.#client.hooks.callAll("userConnected", user, user.active);
    }
  }
}
