/** Gives one item's corrections to every other actor of the world that has the same item. */
import { type Corrections, correctionsOf, parseCorrections } from "../../dnd5e/read/corrections.js";
import { valueAt } from "../../dnd5e/read/fields.js";
import { isMultiattack } from "../../dnd5e/read/items/items.js";
import { message, TacticianError } from "../../engine/message.js";
import { writeFlag } from "../../foundry/host/flags.js";
import { causeOf } from "../../foundry/notices.js";

type HostActor = Actor.Implementation;

const idsIn = (holder: unknown, path: string): string[] =>
  [...((valueAt(holder, path) ?? []) as Iterable<{ id: string }>)].map(({ id }) => id);
const identifierOf = (item: unknown): string => String(valueAt(item, "identifier") || valueAt(item, "id"));

/** Items are the same if they have one name and one text. Their numbers may differ. */
function twinIn(actor: HostActor, item: unknown): unknown {
  const fields = ["name", "type", "identifier", "system.description.value"];
  return actor.items.find((other) => fields.every((field) => valueAt(other, field) === valueAt(item, field)));
}

export function othersWithItem(actor: HostActor, itemId: string): HostActor[] {
  const item = actor.items.get(itemId);
  if (!item) return [];
  return game.actors.filter((other) => other.uuid !== actor.uuid && other.type === actor.type && !!twinIn(other, item));
}

/** The same data with the ids of the other actor's items, activities and effects. */
function translated<Value>(value: Value, from: HostActor, to: HostActor): Value {
  const lacking = (name: string): never => {
    throw new TacticianError(message("Sheet.lacksItem", { name }));
  };
  const twinOf = (id: string): unknown => {
    const item = from.items.get(id);
    return item && (twinIn(to, item) ?? lacking(item.name));
  };
  const partOf = (itemId: string, path: string, id: string): string => {
    const index = idsIn(from.items.get(itemId), path).indexOf(id);
    return index < 0 ? id : (idsIn(twinOf(itemId), path)[index] ?? lacking(from.items.get(itemId)!.name));
  };
  const itemOf = (id: string): string => (valueAt(twinOf(id), "id") as string | undefined) ?? id;
  /** Keys, resources and marks are ids and words between dots or colons. An activity follows its item. */
  const inText = (text: string): string =>
    text
      .split(/([.:])/)
      .map((word, index, words) =>
        from.items.get(word) ? itemOf(word) : partOf(words[index - 2] ?? "", "system.activities", word),
      )
      .join("");
  const walk = (each: unknown): unknown => {
    if (typeof each === "string") return /[.:]/.test(each) ? inText(each) : each;
    if (Array.isArray(each)) return each.map(walk);
    if (typeof each !== "object" || each === null) return each;
    const { itemId, activityId, effectId } = each as Partial<Record<string, string>>;
    return {
      ...Object.fromEntries(Object.entries(each).map(([key, inner]) => [key, walk(inner)])),
      ...(itemId && { itemId: itemOf(itemId) }),
      ...(itemId && activityId && { activityId: partOf(itemId, "system.activities", activityId) }),
      ...(itemId && effectId && { effectId: partOf(itemId, "effects", effectId) }),
    };
  };
  return walk(value) as Value;
}

function merged(from: HostActor, itemId: string, ours: Corrections, to: HostActor): Corrections {
  const theirs = correctionsOf(to);
  const item = from.items.get(itemId)!;
  const [identifier, twinId] = [identifierOf(item), String(valueAt(twinIn(to, item), "id"))];
  const swapped = <Entry>(
    old: readonly Entry[] = [],
    given: readonly Entry[] = [],
    nameOf: (entry: Entry) => string,
  ): Entry[] => {
    const isAbout = (entry: Entry, id: string): boolean =>
      nameOf(entry) === identifier || nameOf(entry).split(".")[0] === id;
    return [
      ...old.filter((entry) => !isAbout(entry, twinId)),
      ...translated(
        given.filter((entry) => isAbout(entry, itemId)),
        from,
        to,
      ),
    ];
  };
  const multiattack = isMultiattack({ identifier, name: item.name })
    ? translated(ours.multiattack, from, to)
    : theirs.multiattack;
  for (const option of multiattack === theirs.multiattack ? [] : multiattack.flat().flatMap(({ options }) => options)) {
    if (!option.includes(".") && !to.items.some((other) => identifierOf(other) === option))
      throw new TacticianError(message("Sheet.lacksItem", { name: option }));
  }
  return parseCorrections({
    ...theirs,
    multiattack,
    riders: swapped(theirs.riders, ours.riders, ({ action }) => action),
    forbidden: swapped(theirs.forbidden, ours.forbidden, String),
    allowed: swapped(theirs.allowed, ours.allowed, String),
    atWill: swapped(theirs.atWill, ours.atWill, String),
    abilities: swapped(theirs.abilities, ours.abilities, (ability) => ability.itemId ?? ""),
  });
}

/** The host merges a flag into the stored one, so every key is written. */
function whole({ allowed = [], atWill = [], abilities = [], ...rest }: Corrections): Corrections {
  return { ...rest, allowed, atWill, abilities };
}

/** Throws if the host, or another module, has kept the write from being made. */
export async function storeCorrections(actor: HostActor, corrections: Corrections): Promise<void> {
  const wanted = JSON.parse(JSON.stringify(whole(corrections))) as Corrections;
  await writeFlag(actor, "corrections", wanted);
  const [stored, sent] = [correctionsOf(actor), parseCorrections(wanted)].map((each) => JSON.stringify(each));
  if (stored !== sent) throw new TacticianError(message("Table.vetoed"));
}

function storedOrNone(actor: HostActor): Corrections | undefined {
  try {
    return correctionsOf(actor);
  } catch {
    return undefined;
  }
}

/** Stores the actor's corrections, and those of one item on the others. If any of that fails, none of it stays. */
export async function storeForAll(actor: HostActor, itemId: string, corrections: Corrections): Promise<number> {
  const refusal = ({ name }: HostActor, error: unknown): TacticianError =>
    new TacticianError(message("Sheet.notShared", { name, why: causeOf(error) }));
  const writes = othersWithItem(actor, itemId).map((other) => {
    try {
      return [other, merged(actor, itemId, corrections, other)] as const;
    } catch (error) {
      throw refusal(other, error);
    }
  });
  const done: (readonly [HostActor, Corrections | undefined])[] = [];
  for (const [each, wanted] of [...writes, [actor, corrections] as const]) {
    try {
      const before = storedOrNone(each);
      await storeCorrections(each, wanted);
      done.push([each, before]);
    } catch (error) {
      for (const [written, before] of done) if (before) await storeCorrections(written, before);
      throw refusal(each, error);
    }
  }
  return writes.length;
}
