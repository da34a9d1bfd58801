/** Actors' items, folders and compendiums, whose data the core types leave to the system. */
import { message, TacticianError } from "../../engine/message.js";

type HostActor = Actor.Implementation;
type Changes = Readonly<Record<string, unknown>>;

/** An item as it is stored, or nothing if it is gone. */
export function storedItem(actor: HostActor, id: string): object | undefined {
  return actor.items.get(id)?.toObject();
}

/** One write for all the items. Each of `changes` has its item's `_id`. */
export async function updateItems(actor: HostActor, changes: readonly Changes[]): Promise<void> {
  const holder = actor as object as {
    updateEmbeddedDocuments(name: "Item", changes: readonly Changes[]): Promise<unknown>;
  };
  await holder.updateEmbeddedDocuments("Item", structuredClone(changes));
}

/** An actor that may still have to be fetched. */
export interface ListedActor {
  readonly name: string;
  load(): Promise<HostActor>;
}

/** The world, a folder with those inside it, or a compendium. */
export interface ActorShelf {
  readonly id: string;
  readonly kind: "world" | "folder" | "compendium";
  readonly name: string;
  list(): Promise<ListedActor[]>;
}

interface HostFolder {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly contents: readonly HostActor[];
  getSubfolders(recursive: boolean): HostFolder[];
}

interface HostPack {
  readonly collection: string;
  readonly title: string;
  readonly documentName: string;
  getIndex(): Promise<Iterable<{ _id: string; name: string; type?: string }>>;
  getDocument(id: string): Promise<HostActor | null | undefined>;
}

const isNpc = ({ type }: { type?: string }): boolean => (type ?? "npc") === "npc";

function listed(actors: readonly HostActor[]): Promise<ListedActor[]> {
  return Promise.resolve(
    actors.filter(isNpc).map((actor) => ({ name: actor.name, load: () => Promise.resolve(actor) })),
  );
}

async function listedIn(pack: HostPack): Promise<ListedActor[]> {
  return [...(await pack.getIndex())].filter(isNpc).map(({ _id, name }) => ({
    name,
    async load() {
      const actor = await pack.getDocument(_id);
      if (!actor) throw new TacticianError(message("Readiness.gone"));
      return actor;
    },
  }));
}

/** Each lists only its NPCs. */
export function actorShelves(): ActorShelf[] {
  const { folders, packs } = game as object as { folders: Iterable<HostFolder>; packs: Iterable<HostPack> };
  const ofFolder = (folder: HostFolder): ActorShelf => ({
    id: `folder.${folder.id}`,
    kind: "folder",
    name: folder.name,
    list: () => listed([folder, ...folder.getSubfolders(true)].flatMap(({ contents }) => contents)),
  });
  const ofPack = (pack: HostPack): ActorShelf => ({
    id: `pack.${pack.collection}`,
    kind: "compendium",
    name: pack.title,
    list: () => listedIn(pack),
  });
  return [
    { id: "world", kind: "world", name: "", list: () => listed(game.actors.contents) },
    ...[...folders].filter(({ type }) => type === "Actor").map(ofFolder),
    ...[...packs].filter(({ documentName }) => documentName === "Actor").map(ofPack),
  ];
}
