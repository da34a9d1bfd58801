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
