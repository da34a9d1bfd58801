import { mergeObject, type Source } from "./source.js";

/** The field in which a parent, or the world, lists its documents of each type. */
export const LIST_FIELDS = {
  ActiveEffect: "effects",
  Actor: "actors",
  AmbientLight: "lights",
  ChatMessage: "messages",
  Combat: "combats",
  Combatant: "combatants",
  Item: "items",
  MeasuredTemplate: "templates",
  Region: "regions",
  RegionBehavior: "behaviors",
  Scene: "scenes",
  Setting: "settings",
  Token: "tokens",
  User: "users",
  Wall: "walls",
} as const;
export type DocumentName = keyof typeof LIST_FIELDS;

export const WORLD_DOCUMENTS = ["Setting", "User", "Actor", "Scene", "Combat", "ChatMessage"] as const;
export type WorldData = Record<(typeof LIST_FIELDS)[(typeof WORLD_DOCUMENTS)[number]], Source[]>;

export interface Change {
  readonly action: "create" | "update" | "delete";
  readonly type: DocumentName;
  readonly parentUuid?: string;
  /** Each has an `_id`. For an update the rest are the changes, and for a deletion there is no more. */
  readonly data: readonly Source[];
  readonly options: Source;
  readonly userId: string;
}

export function listOf(parent: Source, type: DocumentName): Source[] {
  return (parent[LIST_FIELDS[type]] ??= []) as Source[];
}

/** The types and ids in a UUID, outermost first. */
export function partsOf(uuid: string): [DocumentName, string][] {
  const parts = uuid.split(".");
  return parts.flatMap((type, index) => (index % 2 ? [] : [[type as DocumentName, parts[index + 1] ?? ""]]));
}

function existing(parent: Source, type: DocumentName, id: unknown): Source {
  const source = listOf(parent, type).find(({ _id }) => _id === id);
  if (!source) throw new Error(`${type} "${String(id)}" does not exist!`);
  return source;
}

/** Applies all of a change or, if it throws, none of it. The world and each client do this to their own copy. */
export function applyChange(world: WorldData, { action, type, parentUuid, data }: Change): void {
  const path = parentUuid ? partsOf(parentUuid) : [];
  const parent = path.reduce<Source>((outer, [outerType, id]) => existing(outer, outerType, id), world);
  const list = listOf(parent, type);
  if (action === "create") {
    const taken = data.find(({ _id }) => list.some((source) => source._id === _id));
    if (taken) throw new Error(`${type} "${String(taken._id)}" already exists!`);
    list.push(...data);
    return;
  }
  const pairs = data.map((changes) => [existing(parent, type, changes._id), changes] as const);
  for (const [source, changes] of pairs) {
    if (action === "update") mergeObject(source, structuredClone(changes));
    else list.splice(list.indexOf(source), 1);
  }
}
