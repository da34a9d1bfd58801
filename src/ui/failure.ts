import { causeOf, notify } from "../foundry/notices.js";

/** For work that a click starts, whose failure would otherwise reach only the console. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify("error", causeOf(error));
  }
}
