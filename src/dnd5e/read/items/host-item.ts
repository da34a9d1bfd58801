/** What is read of a live item, its activities and its effects. */
import * as v from "valibot";
import { checked, flag, group, many, number, text, valueAt, words } from "../fields.js";

const uses = group({ max: number, recovery: many(v.object({ period: text, formula: text })) });

const activitySchema = v.object({
  id: v.string(),
  type: v.string(),
  name: text,
  canUse: v.nullish(v.boolean(), true),
  requiresSpellSlot: flag,
  criticalThreshold: v.nullish(v.number(), Infinity),
  activation: group({ type: text, value: number, condition: text }),
  consumption: group({ spellSlot: flag, targets: many(v.object({ type: text, target: text, value: v.unknown() })) }),
  duration: group({ value: number, units: text, concentration: flag }),
  range: group({ value: number, units: text, override: flag }),
  target: group({
    template: group({ type: text, size: number, width: number, units: text }),
    affects: group({ type: text, count: number, choice: flag }),
  }),
  uses,
  save: group({ ability: words, dc: group({ value: number }) }),
  damage: group({ onSave: text }),
  effects: many(v.object({ _id: text })),
  spell: group({ level: number }),
  roll: group({ formula: text }),
});

const effectSchema = v.object({
  id: v.string(),
  disabled: flag,
  transfer: flag,
  statuses: words,
  changes: many(
    v.object({ key: text, mode: v.optional(v.unknown()), type: v.optional(v.unknown()), value: v.unknown() }),
  ),
  duration: group({ rounds: number, seconds: number }),
});

const labelSchema = v.object({ id: v.string(), name: text, type: v.string(), identifier: text });

const itemSchema = v.object({
  effects: many(effectSchema),
  system: v.object({
    description: group({ value: text }),
    uses,
    quantity: number,
    equipped: flag,
    level: number,
    method: text,
    prepared: number,
    mastery: text,
    properties: words,
    type: group({ value: text, baseItem: text }),
    range: group({ value: number, long: number, reach: number, units: text }),
    attackModes: many(v.object({ value: text })),
    ammunitionOptions: many(v.object({ value: text })),
    activities: many(v.unknown()),
  }),
});

/** `live` is the host's own object, for its methods. */
export type HostActivity = v.InferOutput<typeof activitySchema> & { readonly live: unknown; readonly mythic: boolean };
export type HostEffect = v.InferOutput<typeof effectSchema>;

/** Enough to name an item and to look up its plugin. */
export interface ItemLabel {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly identifier: string;
  readonly live: unknown;
}

export type HostItem = ItemLabel &
  Omit<v.InferOutput<typeof itemSchema>["system"], "type" | "activities"> & {
    readonly kind: { readonly value: string; readonly baseItem: string };
    readonly activities: readonly HostActivity[];
    readonly effects: readonly HostEffect[];
  };

/** The 2014 data keeps a note in some identifiers, as in `multiattack-vampire-form-only`. */
const NOTE = /-(?:(?:[a-z]+-or-)?[a-z]+-form-only|self-only|\d+-?day|recharge[\d-]*|costs-\d-actions)$/;

export function baseIdentifier(item: ItemLabel): string {
  return item.identifier.toLowerCase().replace(NOTE, "");
}

export function labelOf(live: unknown): ItemLabel {
  const label = checked(labelSchema, live);
  return { ...label, identifier: label.identifier || label.id, live };
}

export function parseItem(label: ItemLabel): HostItem {
  const { system, effects } = checked(itemSchema, label.live);
  const activities = system.activities.map((live) => {
    const activity = checked(activitySchema, live);
    // A mythic action is a legendary one that waits for its trait.
    const mythic = activity.activation.type === "mythic";
    if (mythic) activity.activation.type = "legendary";
    return { ...activity, live, mythic };
  });
  return { ...system, ...label, kind: system.type, activities, effects };
}

/** The copy of a spell that dnd5e keeps for a cast activity. It is read through that activity. */
export function isCachedSpell(item: ItemLabel): boolean {
  return item.type === "spell" && Boolean(valueAt(item.live, "flags.dnd5e.cachedFor"));
}
