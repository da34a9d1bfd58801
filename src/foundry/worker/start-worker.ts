/** Built next to the module's script, which keeps it reachable under a route prefix. */
const WORKER_FILE = "worker.js";

/**
 * Where the planner can run, the best first. A browser starts no worker from another origin, which is where The Forge
 * keeps modules, but it lets a worker made from a Blob import from there. A content security policy may forbid both.
 */
export const THREADS = ["worker", "blob-worker", "main"] as const;
export type Thread = (typeof THREADS)[number];

/** Nothing if the browser refuses at once. It may also refuse later, with an `error` event. */
export function startWorker(thread: Thread): Worker | undefined {
  const script = new URL(WORKER_FILE, import.meta.url).href;
  const loader = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  const url = thread === "blob-worker" ? URL.createObjectURL(loader) : script;
  try {
    return new Worker(url, { type: "module" });
  } catch {
    return undefined;
  } finally {
    if (url !== script) URL.revokeObjectURL(url);
  }
}
