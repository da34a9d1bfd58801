/**
 * Undo. What a step does is recorded by comparing each actor after every change to it, rather than by logging each
 * write, so that it also holds what dnd5e and other modules did on the way.
 */
import { message, type Message } from "../../../engine/message.js";
import { ActorWatch, type Causation } from "./actor-watch.js";
import type { SystemToken } from "../documents.js";
import { whileListening } from "../host.js";
import { restoreActors } from "./restore.js";
import { Traces } from "./traces.js";

/** Something other than an actor to take back, such as a token's position. */
export interface JournalEntry {
  readonly label: Message;
  /** It brings back a token, and so comes before the actors are restored. */
  readonly first?: boolean;
  /** Whether it could be taken back. */
  undo(): Promise<boolean>;
}

interface JournalStep {
  readonly entries: JournalEntry[];
  readonly actors?: ActorWatch;
  readonly traces?: Traces;
}

export class Journal {
  readonly #tokens: () => Iterable<SystemToken>;
  readonly #caused: Causation;
  readonly #steps: JournalStep[] = [];
  #open: JournalStep | undefined;

  /** `tokens` gives everyone whom a step may affect, and `caused` tells its changes from what people do meanwhile. */
  constructor(tokens: () => Iterable<SystemToken>, caused: Causation = () => true) {
    this.#tokens = tokens;
    this.#caused = caused;
  }

  get canUndo(): boolean {
    return this.#steps.length > 0;
  }

  clear(): void {
    this.#steps.length = 0;
  }

  /** Joins the step that is running, or else is a step of its own. */
  record(entry: JournalEntry): void {
    if (this.#open) this.#open.entries.push(entry);
    else this.#steps.push({ entries: [entry] });
  }

  /** Records what changes while `work` runs, even if it fails. A step inside another is part of it. */
  async step<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#open) return work();
    const [actors, traces] = [new ActorWatch(this.#tokens(), this.#caused), new Traces(this.#caused)];
    const step: JournalStep = (this.#open = { entries: [], actors, traces });
    try {
      return await whileListening(actors.listeners, () => whileListening(traces.listeners, work));
    } finally {
      this.#open = undefined;
      actors.close();
      if (step.entries.length + actors.stretches.length > 0 || !traces.isEmpty) this.#steps.push(step);
    }
  }

  /** Says what it could not take back. */
  undoStep(): Promise<Message[]> {
    return this.#undo(this.#steps.splice(-1));
  }

  /** All the steps. */
  undoTurn(): Promise<Message[]> {
    return this.#undo(this.#steps.splice(0));
  }

  async #undo(steps: readonly JournalStep[]): Promise<Message[]> {
    const problems: Message[] = [];
    const undoAll = async (entries: readonly JournalEntry[]): Promise<void> => {
      for (const entry of entries.toReversed()) {
        if (!(await entry.undo().catch(() => false))) problems.push(message("Undo.kept", { what: entry.label }));
      }
    };
    for (const { entries, actors, traces } of steps.toReversed()) {
      await undoAll(entries.filter(({ first }) => first));
      for (const changes of actors?.stretches.toReversed() ?? []) problems.push(...(await restoreActors(changes)));
      await undoAll(entries.filter(({ first }) => !first));
      problems.push(...((await traces?.clearAway()) ?? []));
    }
    return withoutRepeats(problems);
  }
}

export function withoutRepeats(lines: readonly Message[]): Message[] {
  return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
}
