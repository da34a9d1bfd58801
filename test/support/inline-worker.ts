/** A `Worker` for Node, which runs the planner's real server in this thread and copies whatever crosses over. */
import type { createServer } from "../../src/foundry/planner/protocol.js";

let serverFactory: typeof createServer;

export class InlineWorker {
  /** Every worker started since `installWorker`. */
  static started: InlineWorker[] = [];
  /** How many of the next jobs crash their worker. */
  static crashes = 0;

  onmessage?: (event: { data: unknown }) => void;
  onerror?: () => void;
  readonly received: Record<string, unknown>[] = [];
  terminated = false;
  readonly #serve = serverFactory((reply) => this.onmessage?.({ data: structuredClone(reply) }));

  constructor() {
    InlineWorker.started.push(this);
  }

  postMessage(request: Record<string, unknown>) {
    const copy = structuredClone(request);
    this.received.push(copy);
    setImmediate(() => {
      if (this.terminated) return;
      if (!("job" in copy) || InlineWorker.crashes === 0) return this.#serve(copy as never);
      InlineWorker.crashes--;
      this.onerror?.();
    });
  }

  terminate() {
    this.terminated = true;
  }
}

/** Call it before the module is loaded. The server keeps its own copy of the engine if modules are reset afterwards. */
export async function installWorker() {
  serverFactory ??= (await import("../../src/foundry/planner/protocol.js")).createServer;
  InlineWorker.started = [];
  InlineWorker.crashes = 0;
  Object.assign(globalThis, { Worker: InlineWorker });
}
