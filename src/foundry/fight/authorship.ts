import { isMidiRolling } from "../../dnd5e/midi/index.js";

/** Hooks name only the user who made a change, so a fight notes when it is writing or rolling, and for whom. */
export class Authorship {
  /** One write at a time on this client, whichever fight it is for: each borrows the GM's targets. */
  static #latest: Promise<unknown> = Promise.resolve();

  /** The actors that the work in hand has written to, by UUID. */
  readonly #subjects = new Set<string>();
  #writing: "subjects" | "anyone" | undefined;

  write<Result>(actorUuids: readonly string[] | "anyone", work: () => Promise<Result>): Promise<Result> {
    const written = Authorship.#latest.then(async () => {
      if (actorUuids !== "anyone") for (const uuid of actorUuids) this.#subjects.add(uuid);
      this.#writing = actorUuids === "anyone" ? "anyone" : "subjects";
      try {
        return await work();
      } finally {
        this.#writing = undefined;
      }
    });
    Authorship.#latest = written.catch(() => undefined);
    return written;
  }

  /** The work now waits for a person or a walk. Whatever changes meanwhile is someone else's doing. */
  rest(): void {
    this.#subjects.clear();
  }

  /** Midi-QOL also rolls and writes on the players' clients. */
  isWriting(userId: string, actorUuid?: string): boolean {
    if (!this.#writing || (userId !== game.user.id && !isMidiRolling())) return false;
    return actorUuid === undefined || this.#writing === "anyone" || this.#subjects.has(actorUuid);
  }

  /** dnd5e and other modules follow a write up without being awaited, and that counts as well. */
  caused(userId: string, actorUuid?: string): boolean {
    return this.isWriting(userId, actorUuid) || (userId === game.user.id && this.#subjects.has(actorUuid ?? ""));
  }
}
