/** What a turn can change on an actor, noted so that it can be compared and put back. */
import { message, type Message } from "../../../engine/message.js";
import {
  textAt,
  valueAt,
  type Data,
  type HostDocument,
  type HostEffect,
  type SystemActor,
  type SystemItem,
} from "../documents.js";

/** Values that belong together: they are put back as one, or not at all. */
export interface Tally {
  readonly itemId?: string;
  /** An effect on that item. */
  readonly effectId?: string;
  /** What the GM would call it. */
  readonly label: Message | string;
  readonly values: Data;
}

export interface Snapshot {
  readonly tallies: ReadonlyMap<string, Tally>;
  /** Source data by id. */
  readonly effects: ReadonlyMap<string, Data>;
  /** Source data of the items that are deleted when they are used up. */
  readonly consumables: ReadonlyMap<string, Data>;
}

/** dnd5e keeps these in step with hit points, exhaustion and load. */
const DERIVED_STATUSES = ["bloodied", "exhaustion", "encumbered", "heavilyEncumbered", "exceedingCarryingCapacity"];

function isDerived({ id, statuses }: HostEffect): boolean {
  return id.startsWith("dnd5e") && DERIVED_STATUSES.some((status) => statuses.has(status));
}

const ACTOR_TALLIES = [
  { label: message("Undo.hitPoints"), fields: ["hp.value", "hp.temp", "hp.tempmax"] },
  // After the hit points, as bringing those back above 0 clears the death saves.
  { label: message("Undo.deathSaves"), fields: ["death.success", "death.failure"] },
  { label: message("Undo.exhaustion"), fields: ["exhaustion"] },
  { label: message("Undo.resources"), fields: ["hd.spent"] },
].map(({ label, fields }) => ({ label, paths: fields.map((field) => `system.attributes.${field}`) }));
const ITEM_PATHS = ["system.uses.spent", "system.quantity", "system.hd.spent"];

/** An empty field counts as 0, as it does for dnd5e. */
export function storedValues(owner: HostDocument | undefined, paths: readonly string[]): Data {
  return Object.fromEntries(paths.map((path) => [path, valueAt(owner?._source, path) ?? 0]));
}

/** Only what can be counted at all is noted, as this runs at every step for everyone on the scene. */
function talliesOf(actor: SystemActor): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const note = (
    item: SystemItem | undefined,
    label: Tally["label"],
    paths: readonly string[],
    effect?: HostEffect,
  ): void => {
    tallies.set([item?.id, effect?.id, paths[0]].join(), {
      itemId: item?.id,
      effectId: effect?.id,
      label,
      values: storedValues(effect ?? item ?? actor, paths),
    });
  };
  for (const { label, paths } of ACTOR_TALLIES) note(undefined, label, paths);
  for (const [key, slot] of Object.entries(actor.system.spells ?? {})) {
    if (slot.max) note(undefined, message("Undo.slots"), [`system.spells.${key}.value`]);
  }
  for (const [key, pool] of Object.entries(actor.system.resources ?? {})) {
    const path = `system.resources.${key}.${pool.spent === undefined ? "value" : "spent"}`;
    if (pool.max) note(undefined, message("Undo.resources"), [path]);
  }
  for (const item of actor.items) {
    const { uses, quantity, activities = [] } = item.system;
    if (uses?.max || quantity !== undefined || item.type === "class") note(item, item.name, ITEM_PATHS);
    for (const effect of item.effects) note(item, effect.name, ["disabled"], effect);
    for (const { id, uses: own } of activities) {
      if (own?.max) note(item, item.name, [`system.activities.${id}.uses.spent`]);
    }
  }
  return tallies;
}

/** The last scroll of a spell takes the actor's copy of that spell with it. */
function consumablesOf({ items }: SystemActor): SystemItem[] {
  return [...items].filter((item) => {
    const castFrom = textAt(item.flags, "dnd5e.cachedFor")?.split(".")[2];
    return (castFrom ? items.get(castFrom) : item)?.system.uses?.autoDestroy;
  });
}

export function takeSnapshot(actor: SystemActor): Snapshot {
  const byId = (documents: readonly HostDocument[]): Map<string, Data> =>
    new Map(documents.map((document) => [document.id, document.toObject()]));
  return {
    tallies: talliesOf(actor),
    effects: byId([...actor.effects].filter((effect) => !isDerived(effect))),
    consumables: byId(consumablesOf(actor)),
  };
}

/** Equal as stored data, whatever the order of the keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const [first, second] = [a as Data, b as Data];
  return (
    Object.keys(first).every((key) => isSame(first[key], second[key])) &&
    Object.keys(second).every((key) => key in first || second[key] === undefined)
  );
}

/** Leaves out what the host rewrites by itself, such as an effect's time and who last changed it. */
export function isSameEffect(a: Data | undefined, b: Data | undefined): boolean {
  return ["name", "disabled", "origin", "statuses", "flags", "changes", "system"].every((field) =>
    isSame(a?.[field], b?.[field]),
  );
}

/** The two snapshots, cut down to what differs between them; nothing if they are the same. */
export function differences(before: Snapshot, after: Snapshot): { before: Snapshot; after: Snapshot } | undefined {
  const only = (own: Snapshot, other: Snapshot): Snapshot => ({
    tallies: new Map(
      [...own.tallies].filter(([key, { values }]) => !isSame(values, other.tallies.get(key)?.values ?? values)),
    ),
    effects: new Map([...own.effects].filter(([id, data]) => !isSameEffect(data, other.effects.get(id)))),
    consumables: new Map([...own.consumables].filter(([id]) => !other.consumables.has(id))),
  });
  const changed = { before: only(before, after), after: only(after, before) };
  const { tallies, effects, consumables } = changed.before;
  return tallies.size + effects.size + consumables.size + changed.after.effects.size > 0 ? changed : undefined;
}
