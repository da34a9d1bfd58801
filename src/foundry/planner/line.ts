import { message, TacticianError } from "../../engine/message.js";
import { modifierRegistry } from "../../engine/rules/situational-modifiers.js";
import type { SimulationState } from "../../engine/rules/state.js";
import { inSlices, nextTask, within } from "../waiting.js";
import { type JobInput, type JobName, type JobOutput, runJob } from "./jobs.js";
import { numberOf, pack, type Reply, type Request } from "./protocol.js";

/** Built next to the module's script, which keeps it reachable under a route prefix. */
const WORKER_FILE = "worker.js";
/** A worker that is silent for this long counts as dead. */
const SILENCE_MS = 30_000;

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
  /** The numbers of the parts that the worker holds. */
  #held = new Set<number>();
  #waiting: Ticket[] = [];
  #running?: Ticket;
  #closing = new AbortController();

  /** A request cancels the older ones of its lane, but for `other`, where each is answered. */
  ask<Name extends JobName>(
    lane: Lane,
    job: Name,
    state: SimulationState,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>> {
    if (lane !== "other") this.cancel(lane);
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
  }

  async #drain(): Promise<void> {
    while ((this.#running = this.#waiting.shift())) await this.#running.work();
  }

  async #answer<Name extends JobName>(
    job: Name,
    state: SimulationState,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>> {
    if (modifierRegistry.hasForeign) {
      // Another module's function cannot be posted to a worker.
      await nextTask();
      return runJob(job, state, input);
    }
    const { signal } = this.#closing;
    let reply = await this.#post(job, state, input, signal);
    if (!reply && !signal.aborted) reply = await this.#post(job, state, input, signal);
    if (!reply) throw new TacticianError(message("Table.workerDied"));
    if ("failure" in reply) throw new TacticianError(reply.failure);
    return reply.output as JobOutput<Name>;
  }

  /** `undefined` if the worker has died. */
  async #post(
    job: JobName,
    state: SimulationState,
    input: JobInput<JobName>,
    signal: AbortSignal,
  ): Promise<Reply | undefined> {
    const worker = (this.#worker ??= new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" }));
    const send = (request: Request): void => worker.postMessage(request);
    const answered = new Promise<Reply | undefined>((resolve) => {
      worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
      worker.onerror = worker.onmessageerror = () => resolve(undefined);
    });
    const parts = new Set([state.board, ...state.combatants.map(({ profile }) => profile)]);
    const missing = [...parts].filter((part) => !this.#held.has(numberOf(part)));
    this.#held = new Set([...parts].map(numberOf));
    await inSlices(missing, (part) => send({ keep: numberOf(part), part }));
    send({ job, state: pack(state), input });
    const reply = await within(SILENCE_MS, answered, signal);
    if (!reply) this.#discardWorker();
    return reply;
  }

  #discardWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#held = new Set();
  }
}
