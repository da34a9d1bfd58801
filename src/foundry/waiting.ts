/** Half of a 60 Hz frame, so that the piece of work that crosses the line still ends inside the frame. */
const SLICE_MS = 6;
const POLL_MS = 25;

/** Ends early, without throwing, when the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (ms <= 0 || signal?.aborted) return resolve();
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

/** The promise's result, or `undefined` once the time is up or the signal aborts. */
export async function within<Result>(
  ms: number,
  promise: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  const settled = new AbortController();
  const limit = sleep(ms, signal ? AbortSignal.any([signal, settled.signal]) : settled.signal);
  try {
    return await Promise.race([promise, limit.then(() => undefined)]);
  } finally {
    settled.abort();
  }
}

/** Whether the condition came to hold in time. */
export async function until(holds: () => boolean, ms: number, signal?: AbortSignal): Promise<boolean> {
  const deadline = Date.now() + ms;
  while (!holds()) {
    if (signal?.aborted || Date.now() >= deadline) return false;
    await sleep(POLL_MS, signal);
  }
  return true;
}

/** A function that does the work once it has not been called for so long. */
export function debounced(ms: number, work: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, ms);
  };
}

/** Lets the browser draw. A message is used because timers are throttled in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

let sliceStart = 0;

/** Visits every item, and gives the main thread back whenever a slice of time is used up. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  for (const item of items) {
    // One clock serves all loops, since several of them can follow each other in one task.
    if (performance.now() - sliceStart > SLICE_MS) {
      await nextTask();
      sliceStart = performance.now();
    }
    visit(item);
  }
}
