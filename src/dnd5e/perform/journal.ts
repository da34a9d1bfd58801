/**
 * Undo, for a step or a turn. A step is recorded by comparing the actors before and after it, rather than by logging
 * each write, so that it also holds what dnd5e, another module or a player's client did on the way.
 */
import { message, type Message } from "../../engine/message.js";
import type { SystemToken } from "./documents.js";
import { whileListening } from "./host.js";
import { restoreActors, type ActorChange } from "./restore.js";
import { differences, takeSnapshot, type Snapshot } from "./snapshot.js";
import { Traces } from "./traces.js";

/** Something other than an actor to take back, such as a token's position. */
export interface JournalEntry {
  readonly label: Message;
  /** Whether it could be taken back. */
  undo(): Promise<boolean>;
}

interface Step {
  readonly entries: JournalEntry[];
  actors: readonly ActorChange[];
  readonly traces?: Traces;
}

const TURNS_KEPT = 10;

export class Journal {
  readonly #tokens: () => Iterable<SystemToken>;
  #turns: Step[][] = [];
  #open: Step | undefined;

  /** `tokens` gives everyone whom a step may affect. */
  constructor(tokens: () => Iterable<SystemToken>) {
    this.#tokens = tokens;
  }

  get canUndo(): boolean {
    return this.#turns.some((steps) => steps.length > 0);
  }

  beginTurn(): void {
    this.#turns = [...this.#turns.filter((steps) => steps.length > 0), []].slice(-TURNS_KEPT);
  }

  clear(): void {
    this.#turns = [];
  }

  /** Joins the step that is running, or else is a step of its own. */
  record(entry: JournalEntry): void {
    if (this.#open) this.#open.entries.push(entry);
    else this.#keep({ entries: [entry], actors: [] });
  }

  /** Records what changes while `work` runs, even if it fails. A step inside another is part of it. */
  async step<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#open) return work();
    const before = this.#snapshots();
    const traces = new Traces();
    const step: Step = (this.#open = { entries: [], actors: [], traces });
    try {
      return await whileListening(traces.listeners, work);
    } finally {
      this.#open = undefined;
      step.actors = before.flatMap(({ token, snapshot }) => {
        const changed = token.actor && differences(snapshot, takeSnapshot(token.actor));
        return changed ? [{ token, ...changed }] : [];
      });
      if (step.entries.length + step.actors.length > 0 || !traces.isEmpty) this.#keep(step);
    }
  }

  /** Says what it could not take back. */
  undoStep(): Promise<Message[]> {
    return this.#undo(this.#lastTurn().splice(-1));
  }

  undoTurn(): Promise<Message[]> {
    return this.#undo(this.#lastTurn().splice(0));
  }

  #lastTurn(): Step[] {
    return this.#turns.findLast((steps) => steps.length > 0) ?? [];
  }

  #keep(step: Step): void {
    if (this.#turns.length === 0) this.beginTurn();
    this.#turns.at(-1)?.push(step);
  }

  /** Linked tokens share an actor, which is noted once. */
  #snapshots(): { token: SystemToken; snapshot: Snapshot }[] {
    const byActor = new Map([...this.#tokens()].map((token) => [token.actor?.uuid, token]));
    return [...byActor.values()].flatMap((token) =>
      token.actor ? { token, snapshot: takeSnapshot(token.actor) } : [],
    );
  }

  async #undo(steps: readonly Step[]): Promise<Message[]> {
    const problems: Message[] = [];
    for (const { entries, actors, traces } of steps.toReversed()) {
      problems.push(...(await restoreActors(actors)));
      for (const entry of entries.toReversed()) {
        if (!(await entry.undo().catch(() => false))) problems.push(message("Undo.kept", { what: entry.label }));
      }
      problems.push(...((await traces?.clearAway()) ?? []));
    }
    return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
  }
}
