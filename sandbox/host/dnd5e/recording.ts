/**
 * A recording of a prepared actor serves as the stored form of the stand-in's actor. Its numbers are not derived again:
 * only what a fight changes is worked out on top of them.
 */
import { reviveActor } from "../../../src/dnd5e/read/recording.js";
import type { Source } from "../source.js";

/** What the documents work out for themselves. */
const LIVE_FIELDS = ["id", "uuid", "statuses", "concentration", "appliedEffects", "coverBonus", "active"];
/** What points at other documents, or is a method. */
const ENCODED_FIELDS = ["$calls", "classes", "armor", "shield"];

function entriesOf(collection: unknown): Source[] {
  return (collection as { $collection?: Source[] } | undefined)?.$collection ?? [];
}

function storedFields(recorded: Source): Source {
  const fields = Object.entries(recorded);
  return {
    _id: recorded.id,
    ...Object.fromEntries(fields.filter(([key]) => !LIVE_FIELDS.includes(key) && !ENCODED_FIELDS.includes(key))),
    encoded: Object.fromEntries(fields.filter(([key]) => ENCODED_FIELDS.includes(key))),
  };
}

function effectSources(owner: Source, isItem: boolean): Source[] {
  return entriesOf(owner.effects).map((effect) => ({
    ...storedFields(effect),
    statuses: (effect.statuses as { $set?: string[] } | undefined)?.$set ?? [],
    // Its changes are already in the recorded numbers.
    recorded: Boolean(effect.active && (!isItem || effect.transfer)),
  }));
}

function itemSource(item: Source): Source {
  const { activities, ...system } = item.system as Source;
  const byId = Object.fromEntries(entriesOf(activities).map((activity) => [activity.id as string, activity]));
  return {
    ...storedFields(item),
    system: activities ? { ...system, activities: byId } : system,
    effects: effectSources(item, true),
  };
}

export function actorSource(recording: unknown): Source {
  const actor = structuredClone(recording) as Source;
  return {
    ...storedFields(actor),
    items: entriesOf(actor.items).map(itemSource),
    effects: effectSources(actor, false),
  };
}

function itemRecording({ _id, encoded, effects = [], system = {}, ...fields }: Source): Source {
  const { activities } = system as { activities?: Record<string, Source> };
  return {
    ...fields,
    ...(encoded as Source),
    id: _id,
    system: activities ? { ...system!, activities: { $collection: Object.values(activities) } } : system,
    effects: { $collection: (effects as Source[]).map(({ _id: id }) => ({ id })) },
  };
}

/** The actor as it is stored now, with Sets, methods and references. */
export function revive({ _id, encoded, system, items = [] }: Source): Source {
  const recording = {
    id: _id,
    ...(encoded as Source),
    system,
    items: { $collection: (items as Source[]).map(itemRecording) },
  };
  return reviveActor(recording) as Source;
}
