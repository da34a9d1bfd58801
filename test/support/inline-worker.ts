/** A `Worker` for Node, which runs the planner's real server in this thread and copies whatever crosses over. */
import type { createServer } from "../../src/foundry/worker/protocol.js";

let serverFactory: typeof createServer;

export class InlineWorker {
  /** Every worker started since `installWorker`. */
  static started: InlineWorker[] = [];
  /** How many of the next jobs crash their worker. */
  static crashes = 0;
  /** The scripts that the browser will not start: from the module's own URL, or from a Blob too. */
  static refuses: "none" | "file" | "all" = "none";
  /** Chromium throws for a script of another origin. A script that does not load gives an `error` event. */
  static refusal: "throws" | "event" = "throws";

  onmessage?: (event: { data: unknown }) => void;
  onerror?: () => void;
  readonly received: Record<string, unknown>[] = [];
  terminated = false;
  readonly #serve = serverFactory((reply) => this.onmessage?.({ data: structuredClone(reply) }));

  readonly #refused: boolean;

  constructor(url: string | URL) {
    const { refuses, refusal } = InlineWorker;
    this.#refused = refuses === "all" || (refuses === "file" && !String(url).startsWith("blob:"));
    if (this.#refused && refusal === "throws")
      throw new DOMException("The script is of another origin.", "SecurityError");
    if (this.#refused) setImmediate(() => this.onerror?.());
    InlineWorker.started.push(this);
  }

  postMessage(request: Record<string, unknown>) {
    const copy = structuredClone(request);
    this.received.push(copy);
    setImmediate(() => {
      if (this.terminated || this.#refused) return;
      if (!("job" in copy) || InlineWorker.crashes === 0) return this.#serve(copy as never);
      InlineWorker.crashes--;
      this.onerror?.();
    });
  }

  terminate() {
    this.terminated = true;
  }
}

/** Call it before the module is loaded. The server has its own copy of the engine, as a real worker has. */
export async function installWorker() {
  serverFactory ??= (await import("../../src/foundry/worker/protocol.js")).createServer;
  Object.assign(InlineWorker, { started: [], crashes: 0, refuses: "none", refusal: "throws" });
  Object.assign(globalThis, { Worker: InlineWorker });
}
