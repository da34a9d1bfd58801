import { lineageOf } from "../../engine/board/doors.js";
import { message, TacticianError } from "../../engine/message.js";
import type { SimulationState } from "../../engine/model/state.js";
import { addedModifiers } from "../added-modifiers.js";
import { within } from "../../dnd5e/perform/waiting.js";
import { inSlices, nextTask } from "../scheduling.js";
import { type JobInput, type JobName, type JobOutput, runJob, type JobMemory } from "./jobs.js";
import { numberOf, pack, READY, type Reply, type WorkerRequest } from "./protocol.js";
import { startWorker, type Thread, THREADS } from "./start-worker.js";

/** A worker that is silent for this long counts as dead. */
const SILENCE_MS = 30_000;
/** A job that kills this many workers is given up. On the main thread it could take the page with it. */
const MOST_DEATHS = 2;

/** Most urgent first. */
const LANES = ["turn", "hover", "why-not", "danger", "other"] as const;
export type Lane = (typeof LANES)[number];

/** A newer request has taken this one's place. It is not an error that anyone needs to hear of. */
export class Superseded extends Error {}

interface Ticket {
  readonly lane: Lane;
  readonly work: () => Promise<void>;
  readonly reject: (error: unknown) => void;
}

/** One worker, and the requests that wait for it. */
export class WorkerLine {
  #worker?: Worker;
  /** The worker has loaded its script. One that fails before that is given up for the next of `THREADS`. */
  #ready = false;
  #thread: Thread = THREADS[0];
  /** The numbers of the parts that the worker holds. */
  #held = new Set<number>();
  #waiting: Ticket[] = [];
  #running?: Ticket;
  #closing = new AbortController();
  /** For the jobs that run on the main thread. */
  readonly #memory: JobMemory = {};

  /** Where the next job runs. Another module's modifier is a function, which cannot be posted to a worker. */
  get thread(): Thread {
    return addedModifiers() ? "main" : this.#thread;
  }

  /** A request cancels the older ones of its lane, but for `turn` and `other`, where each is answered. */
  ask<Name extends JobName>(
    lane: Lane,
    job: Name,
    state: SimulationState,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>> {
    if (lane !== "turn" && lane !== "other") this.cancel(lane);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ lane, reject, work: () => this.#answer(job, state, input).then(resolve, reject) });
      this.#waiting.sort((a, b) => LANES.indexOf(a.lane) - LANES.indexOf(b.lane));
      if (!this.#running) void this.#drain();
    });
  }

  /** A job that has begun runs out unheard: it is short, and ending the worker would lose its caches. */
  cancel(lane: Lane): void {
    for (const ticket of [this.#running, ...this.#waiting]) if (ticket?.lane === lane) ticket.reject(new Superseded());
    this.#waiting = this.#waiting.filter((ticket) => ticket.lane !== lane);
  }

  /** Ends the worker with all that it has cached. The next request starts a new one. */
  close(): void {
    for (const lane of LANES) this.cancel(lane);
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#discardWorker();
    this.#thread = THREADS[0];
  }

  async #drain(): Promise<void> {
    while ((this.#running = this.#waiting.shift())) await this.#running.work();
  }

  async #answer<Name extends JobName>(
    job: Name,
    state: SimulationState,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>> {
    const { signal } = this.#closing;
    for (let deaths = 0; this.thread !== "main";) {
      const thread = this.#thread;
      const reply = await this.#post(job, state, input, signal);
      if (reply && "failure" in reply) throw new TacticianError(reply.failure);
      if (reply) return reply.output as JobOutput<Name>;
      if (signal.aborted) throw new Superseded();
      if (!this.#ready) this.#thread = THREADS[THREADS.indexOf(thread) + 1] ?? "main";
      else deaths++;
      this.#discardWorker();
      if (deaths === MOST_DEATHS) throw new TacticianError(message("Table.workerDied"));
    }
    await nextTask();
    return runJob(job, state, input, this.#memory);
  }

  /** `undefined` if the worker has died, or has not started. */
  async #post(
    job: JobName,
    state: SimulationState,
    input: JobInput<JobName>,
    signal: AbortSignal,
  ): Promise<Reply | undefined> {
    const worker = (this.#worker ??= startWorker(this.#thread));
    if (!worker) return undefined;
    const send = (request: WorkerRequest): void => worker.postMessage(request);
    const answered = new Promise<Reply | undefined>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Reply | typeof READY>) => {
        if (data === READY) this.#ready = true;
        else resolve(data);
      };
      worker.onerror = worker.onmessageerror = () => resolve(undefined);
    });
    const parts = new Set([lineageOf(state.board).root, ...state.combatants.map(({ profile }) => profile)]);
    const missing = [...parts].filter((part) => !this.#held.has(numberOf(part)));
    this.#held = new Set([...parts].map(numberOf));
    await inSlices(missing, (part) => send({ keep: numberOf(part), part }));
    send({ job, state: pack(state), input });
    return within(SILENCE_MS, answered, signal);
  }

  #discardWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#ready = false;
    this.#held = new Set();
  }
}
