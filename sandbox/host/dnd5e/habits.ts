/** What the system does that a module has to be careful about. */
import type { Client } from "../client.js";

export function isSix({ habits }: Client): boolean {
  return parseInt(habits.systemVersion) >= 6;
}

/** Nobody is there to answer a dialog, so it counts as dismissed. It shows among the client's calls. */
export function dismissDialog(client: Client, name: string): void {
  client.hostCall(`dialog: ${name}`);
  client.notifications.warn(`dnd5e would wait for a dialog here (${name}).`);
}

/** Starts work that the caller does not wait for. A fault that a test injects into it is not the module's to handle. */
export function inBackground(client: Client, work: Promise<unknown>): Promise<unknown> {
  return work.catch((error: Error) => {
    if (!error.message.startsWith("Injected fault")) client.hooks.report(error);
  });
}
