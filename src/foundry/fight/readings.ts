import { readActor } from "../../dnd5e/read/actor.js";
import { message, TacticianError } from "../../engine/message.js";
import type { Edition } from "../../engine/model/vocabulary.js";
import { rulesEdition, type TokenDoc } from "../host/host.js";
import { inSlices } from "../scheduling.js";
import { dropStatBlocks, fetchStatBlock, findStatBlock } from "./stat-blocks.js";

export type StatBlockReading = Pick<ReturnType<typeof readActor>, "profile" | "disagreements" | "lacking">;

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
  const { profile, disagreements, lacking } = readActor(actor, { rules, findActor: findStatBlock });
  const fingerprint = JSON.stringify(profile);
  const kept = known?.fingerprint === fingerprint ? known.profile : profile;
  const entry = { actor, rules, fingerprint, profile: kept, disagreements, lacking, stale: false };
  entries.set(token.uuid, entry);
  return entry;
}

/** Reading cannot wait for a compendium, so what the tokens' summonings lack is fetched beforehand. */
export async function fetchStatBlocks(tokens: readonly TokenDoc[]): Promise<void> {
  const summoners: TokenDoc[] = [];
  await inSlices(tokens, (token) => {
    try {
      if (readingOf(token).lacking.length > 0) summoners.push(token);
    } catch {
      // Reading the fight says why.
    }
  });
  for (const { uuid } of summoners) {
    const entry = entries.get(uuid);
    for (const ref of entry?.lacking ?? []) if (entry && (await fetchStatBlock(ref))) entry.stale = true;
  }
}

/** A change to a world actor also reaches the unlinked tokens that are made from it, and whoever might summon it. */
export function markStale(changed: Actor.Implementation): void {
  for (const entry of entries.values()) {
    const { actor } = entry;
    const summons = entry.lacking.length > 0 || entry.profile.summonable !== undefined;
    const isReached = actor.id === changed.id || (summons && !changed.hasPlayerOwner);
    if (actor.uuid === changed.uuid || (!changed.isToken && isReached)) entry.stale = true;
  }
}

export function dropReadings(): void {
  entries.clear();
  dropStatBlocks();
}
