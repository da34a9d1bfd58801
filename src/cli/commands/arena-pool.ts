import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { TacticianError } from "../../engine/message.js";
import type { BoutResult, Match } from "../../engine/simulation/arena.js";
import type { Roster } from "../../engine/simulation/encounters.js";
import { answer, type Reply, type Task } from "./arena-task.js";

/** Built beside this file. A literal in the URL would make the bundler take it for an asset. */
const WORKER = "arena-worker";

/** The pairs in their order, whichever thread played them, so that the number of jobs changes no figure. */
export async function playPairs(
  roster: Roster,
  match: Match,
  { pairs, jobs }: { pairs: number; jobs: number },
  onPair: (results: readonly BoutResult[]) => void,
): Promise<BoutResult[][]> {
  const played: BoutResult[][] = [];
  let next = 0;
  const work = async (play: (task: Task) => Reply | Promise<Reply>): Promise<void> => {
    while (next < pairs) {
      const pair = next++;
      const reply = await play({ match, pair });
      if ("failure" in reply) throw new TacticianError(reply.failure);
      onPair((played[pair] = reply.results));
    }
  };
  const threads = Math.min(jobs, pairs);
  if (threads === 1) {
    await work((task) => answer(roster, task));
    return played;
  }

  const file = new URL(WORKER + ".js", import.meta.url);
  const workers = Array.from({ length: threads }, () => new Worker(file, { workerData: roster }));
  const askOf = (worker: Worker) => async (task: Task) => {
    worker.postMessage(task);
    return (await once(worker, "message"))[0] as Reply;
  };
  try {
    await Promise.all(workers.map((worker) => work(askOf(worker))));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return played;
}
