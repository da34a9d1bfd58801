/** What a turn can change on an actor, noted so that it can be compared and put back. */
import { message, type Message } from "../../engine/message.js";
import { numberAt, valueAt, type Data, type HostDocument, type HostEffect, type SystemActor } from "./documents.js";

/** Values that belong together: they are put back as one, or not at all. */
export interface Tally {
  readonly itemId?: string;
  /** What the GM would call it. */
  readonly label: Message | string;
  readonly values: Readonly<Record<string, number>>;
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

function pathsUnder({ _source }: HostDocument, folder: string, ...fields: string[]): string[] {
  return Object.keys(valueAt(_source, folder) ?? {}).flatMap((key) =>
    fields.map((field) => `${folder}.${key}.${field}`),
  );
}

/** An empty field counts as 0, as it does for dnd5e. */
export function storedValues(owner: HostDocument | undefined, paths: readonly string[]): Record<string, number> {
  return Object.fromEntries(paths.map((path) => [path, numberAt(owner?._source, path) ?? 0]));
}

/** Hit points come first: bringing them back above 0 clears the death saves. */
function talliesOf(actor: SystemActor): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const note = (owner: HostDocument, label: Tally["label"], paths: readonly string[]): void => {
    const itemId = owner === actor ? undefined : owner.id;
    tallies.set(`${itemId ?? ""} ${paths.join()}`, { itemId, label, values: storedValues(owner, paths) });
  };
  const attributes = (...paths: string[]): string[] => paths.map((path) => `system.attributes.${path}`);

  note(actor, message("Undo.hitPoints"), attributes("hp.value", "hp.temp", "hp.tempmax"));
  note(actor, message("Undo.deathSaves"), attributes("death.success", "death.failure"));
  note(actor, message("Undo.exhaustion"), attributes("exhaustion"));
  note(actor, message("Undo.resources"), attributes("hd.spent"));
  for (const path of pathsUnder(actor, "system.spells", "value")) note(actor, message("Undo.slots"), [path]);
  for (const path of pathsUnder(actor, "system.resources", "spent", "value")) {
    note(actor, message("Undo.resources"), [path]);
  }
  for (const item of actor.items) {
    note(item, item.name, ["system.uses.spent", "system.quantity", "system.hd.spent"]);
    for (const path of pathsUnder(item, "system.activities", "uses.spent")) note(item, item.name, [path]);
  }
  return tallies;
}

export function takeSnapshot(actor: SystemActor): Snapshot {
  const byId = (documents: readonly HostDocument[]): Map<string, Data> =>
    new Map(documents.map((document) => [document.id, document.toObject()]));
  return {
    tallies: talliesOf(actor),
    effects: byId([...actor.effects].filter((effect) => !isDerived(effect))),
    consumables: byId([...actor.items].filter(({ system }) => system.uses?.autoDestroy)),
  };
}

/** Equal as stored data, whatever the order of the keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame((a as Data)[key], (b as Data)[key]));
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
