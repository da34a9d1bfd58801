/** The compendiums of actors, as far as a name is looked up in them. */
import { valueAt } from "../../dnd5e/read/fields.js";

export interface ActorPack {
  readonly collection: string;
  readonly documentName: string;
  readonly index: Iterable<{ readonly uuid: string; readonly name?: string; readonly type?: string }>;
}

export function actorPacks(): ActorPack[] {
  return [...(game.packs as unknown as Iterable<ActorPack>)].filter(({ documentName }) => documentName === "Actor");
}

/** Nothing for a UUID that leads nowhere, or to something else. */
export async function fetchActor(uuid: string): Promise<Actor.Implementation | undefined> {
  const found: unknown = await fromUuid(uuid).catch(() => undefined);
  return valueAt(found, "documentName") === "Actor" ? (found as Actor.Implementation) : undefined;
}
