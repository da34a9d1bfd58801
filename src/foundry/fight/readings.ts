import { readActor } from "../../dnd5e/read/actor.js";
import { message, TacticianError } from "../../engine/message.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import { rulesEdition, type TokenDoc } from "../host/host.js";

export type StatBlockReading = Pick<ReturnType<typeof readActor>, "profile" | "disagreements">;

interface KnownReading extends StatBlockReading {
  readonly actor: Actor.Implementation;
  readonly rules: Edition;
  readonly fingerprint: string;
  stale: boolean;
}

const entries = new Map<string, KnownReading>();

/** A token's stat block. The profile keeps its identity until its contents change, since the engine caches by it. */
export function readingOf(token: TokenDoc): StatBlockReading {
  const { actor } = token;
  if (!actor) throw new TacticianError(message("Table.noActor"));
  const rules = rulesEdition();
  const known = entries.get(token.uuid);
  if (known?.actor === actor && known.rules === rules && !known.stale) return known;
  const { profile, disagreements } = readActor(actor, { rules });
  const fingerprint = JSON.stringify(profile);
  const kept = known?.fingerprint === fingerprint ? known.profile : profile;
  const entry = { actor, rules, fingerprint, profile: kept, disagreements, stale: false };
  entries.set(token.uuid, entry);
  return entry;
}

/** A change to a world actor also reaches the unlinked tokens that are made from it. */
export function markStale(changed: Actor.Implementation): void {
  for (const entry of entries.values()) {
    const { actor } = entry;
    if (actor.uuid === changed.uuid || (!changed.isToken && actor.id === changed.id)) entry.stale = true;
  }
}

export function dropReadings(): void {
  entries.clear();
}
