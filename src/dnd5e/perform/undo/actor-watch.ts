/** Sorts the changes to the actors on a scene into a step's own and everyone else's. */
import { type HostDocument, type SystemToken, valueAt } from "../documents.js";
import type { ActorChange } from "./restore.js";
import { differences, type Snapshot, takeSnapshot } from "./snapshot.js";

/** Whether the step caused a change that this user has just made. Without an actor, it could concern anyone. */
export type Causation = (userId: string, actorUuid?: string) => boolean;

interface Watched {
  readonly token: SystemToken;
  latest: Snapshot;
  /** From before the step's changes in the present stretch. */
  before?: Snapshot;
}

/** The actor itself, or the one that an item or an effect belongs to. */
export function actorAround(document: HostDocument | undefined): HostDocument | undefined {
  if (!document || document.documentName === "Actor") return document;
  return actorAround(valueAt(document, "parent") as HostDocument | undefined);
}

export class ActorWatch {
  /** The step's changes, split wherever someone else changed an actor in between. */
  readonly stretches: ActorChange[][] = [];
  /** Linked tokens share an actor, which is watched once. */
  readonly #watched = new Map<string, Watched>();
  readonly #caused: Causation;

  constructor(tokens: Iterable<SystemToken>, caused: Causation) {
    this.#caused = caused;
    for (const token of tokens) {
      if (token.actor) this.#watched.set(token.actor.uuid, { token, latest: takeSnapshot(token.actor) });
    }
  }

  /** The user's id is the last argument of each of these hooks. */
  get listeners(): Record<string, (document: never) => void> {
    const hooks = ["Actor", "Item", "ActiveEffect"].flatMap((type) =>
      ["create", "update", "delete"].map((verb) => verb + type),
    );
    const listenerOf =
      (hook: string) =>
      (document: HostDocument, ...rest: unknown[]): void => {
        const actor = actorAround(document);
        // When a concentration ends, dnd5e deletes its effects from whoever bears them.
        if (actor)
          this.#note(actor, this.#caused(String(rest.at(-1)), hook === "deleteActiveEffect" ? undefined : actor.uuid));
      };
    return Object.fromEntries(hooks.map((hook) => [hook, listenerOf(hook)]));
  }

  /** Ends the present stretch. */
  close(): void {
    const changes = [...this.#watched.values()].flatMap((watched) => {
      const changed = watched.before && differences(watched.before, watched.latest);
      watched.before = undefined;
      return changed ? [{ token: watched.token, ...changed }] : [];
    });
    if (changes.length > 0) this.stretches.push(changes);
  }

  #note(changed: HostDocument, isOwn: boolean): void {
    for (const [uuid, watched] of this.#watched) {
      const { actor } = watched.token;
      // A change to a world actor also reaches the unlinked tokens that are made from it.
      if (!actor || (uuid !== changed.uuid && changed.uuid !== `Actor.${actor.id}`)) continue;
      if (isOwn) watched.before ??= watched.latest;
      else if (watched.before) this.close();
      watched.latest = takeSnapshot(actor);
    }
  }
}
