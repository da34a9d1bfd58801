/**
 * Where the planner can run, the best first. A browser starts no worker from another origin, which is where The Forge
 * keeps modules, but it lets a worker made from a Blob import from there. A content security policy may forbid both.
 */
export const THREADS = ["worker", "blob-worker", "main"] as const;
export type Thread = (typeof THREADS)[number];

/** Nothing if the browser refuses at once. It may also refuse later, with an `error` event. */
export function startWorker(thread: Thread): Worker | undefined {
  const script = import.meta.url;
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
