import type { Client } from "./client.js";

/** The client whose globals are in force. The static members of the host's classes act for it. */
export function runningClient(): Client {
  return (globalThis as unknown as { game: { client: Client } }).game.client;
}
