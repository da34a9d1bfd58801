/** How ready each of many actors is to be played. */
import { readWithStatBlocks } from "../../foundry/fight/stat-blocks.js";
import type { Message } from "../../engine/message.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import type { ListedActor } from "../../foundry/host/actors.js";
import { causeOf } from "../../foundry/notices.js";

/** Worst first. */
export const GRADES = ["failed", "unread", "disagrees", "ready"] as const;

export interface Readiness {
  readonly listed: ListedActor;
  readonly grade: (typeof GRADES)[number];
  /** Names of items. */
  readonly unread: readonly string[];
  readonly disagreeing: readonly string[];
  readonly why?: Message;
}

/** Milliseconds of reading before the page gets its turn. */
const SLICE_MS = 30;

async function readinessOf(listed: ListedActor, rules: Edition): Promise<Readiness> {
  try {
    const { profile, disagreements } = await readWithStatBlocks(await listed.load(), rules);
    const [unread = [], disagreeing = []] = [profile.unread, disagreements].map((items) => [
      ...new Set(items.map(({ name }) => name)),
    ]);
    return {
      listed,
      unread,
      disagreeing,
      grade: unread.length > 0 ? "unread" : disagreeing.length > 0 ? "disagrees" : "ready",
    };
  } catch (error) {
    return { listed, unread: [], disagreeing: [], grade: "failed", why: causeOf(error) };
  }
}

/** Reads one actor after another until `signal` aborts. One that fails is a result like any other. */
export async function* survey(
  actors: readonly ListedActor[],
  rules: Edition,
  signal: AbortSignal,
): AsyncGenerator<Readiness> {
  let began = performance.now();
  for (const listed of actors) {
    if (signal.aborted) return;
    yield await readinessOf(listed, rules);
    if (performance.now() - began < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    began = performance.now();
  }
}
