import { createServer, type WorkerRequest } from "./protocol.js";

/** The page and the planner's workers load one script, which is smaller than two that share the engine. */
export const IS_WORKER = "WorkerGlobalScope" in globalThis;

export function serveThePage(): void {
  const serve = createServer((reply) => self.postMessage(reply));
  self.onmessage = (event: MessageEvent<WorkerRequest>) => serve(event.data);
}
