/** Half of a 60 Hz frame, so that the piece of work that crosses the line still ends inside the frame. */
const SLICE_MS = 6;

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
