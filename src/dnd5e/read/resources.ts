/** What an activity spends, and how much of each resource a creature has. */
import type { Resource } from "../../engine/model/profile.js";
import type { Spend } from "../../engine/model/vocabulary.js";
import { callOn, valueAt } from "./fields.js";
import type { HostActivity, HostItem } from "./items/host-item.js";

const SLOT_KEYS = ["pact", ...Array.from({ length: 9 }, (_, index) => `spell${index + 1}`)];
/** dnd5e reads a recharge that has no formula as 6. */
const DEFAULT_RECHARGE = 6;

export interface Slot {
  readonly key: string;
  readonly level: number;
}

function numberAt(root: unknown, path: string): number {
  return Number(valueAt(root, path)) || 0;
}

/** The host object that holds the `value` and `max` of a resource. */
function poolOf(actor: unknown, key: string): unknown {
  const [kind, itemId, activityId] = key.split(".");
  if (!itemId) return valueAt(actor, key.startsWith("leg") ? `system.resources.${key}` : `system.spells.${key}`);
  const system = valueAt(callOn(valueAt(actor, "items"), "get", itemId), "system");
  if (kind === "quantity") return { value: valueAt(system, "quantity"), max: valueAt(system, "quantity") };
  return valueAt(kind === "item" ? system : callOn(valueAt(system, "activities"), "get", activityId), "uses");
}

export function leftOf(actor: unknown, key: string): number {
  return Math.max(0, numberAt(poolOf(actor, key), "value"));
}

export function maximumOf(actor: unknown, key: string): number {
  return numberAt(poolOf(actor, key), "max");
}

export function describeResource(actor: unknown, key: string): Resource {
  const pool = poolOf(actor, key);
  const max = numberAt(pool, "max");
  if (SLOT_KEYS.includes(key)) return { kind: "slot", max, level: numberAt(pool, "level") };
  if (key === "legact") return { kind: "legendary-actions", max };
  if (key === "legres") return { kind: "legendary-resistances", max };
  if (key.startsWith("quantity.")) {
    const item = callOn(valueAt(actor, "items"), "get", key.slice("quantity.".length));
    const expended = valueAt(item, "type") === "consumable" && valueAt(item, "system.type.value") !== "ammo";
    return { kind: expended ? "uses" : "ammunition", max };
  }
  const recoveries = valueAt(pool, "recovery");
  const recharge: unknown = Array.isArray(recoveries)
    ? recoveries.find((entry) => valueAt(entry, "period") === "recharge")
    : undefined;
  if (!recharge) return { kind: "uses", max };
  return { kind: "recharge", max, rechargeOn: numberAt(recharge, "formula") || DEFAULT_RECHARGE };
}

/** Lowest level first. */
export function slotsOf(actor: unknown): Slot[] {
  return SLOT_KEYS.filter((key) => maximumOf(actor, key) > 0)
    .map((key) => ({ key, level: numberAt(poolOf(actor, key), "level") }))
    .sort((a, b) => a.level - b.level);
}

/** An item with limited uses that none of its activities spends: dnd5e would let it be used for ever. */
export function hasIdleUses(item: HostItem): boolean {
  const spent = item.activities.some(({ consumption }) => consumption.targets.some(({ type }) => type === "itemUses"));
  return item.uses.max > 0 && !spent;
}

function resourceOf(item: HostItem, activity: HostActivity, type: string, target: string): string | undefined {
  if (type === "activityUses") return activity.uses.max > 0 ? `activity.${item.id}.${activity.id}` : undefined;
  if (type === "material") return `quantity.${target}`;
  if (type === "spellSlots") return `spell${target}`;
  if (type === "attribute") return /\b(legact|pact|spell\d)\.value$/.exec(target)?.[1];
  if (type !== "itemUses") return undefined;
  if (target) return `item.${target}`;
  if (item.type === "consumable" && item.uses.max <= 1) return `quantity.${item.id}`;
  return item.uses.max > 0 ? `item.${item.id}` : undefined;
}

/** Everything but the slot of a spell. */
export function spendsOf(item: HostItem, activity: HostActivity): Spend[] {
  const spends = activity.consumption.targets.flatMap(({ type, target, value }) => {
    const resource = resourceOf(item, activity, type, target);
    const amount = Number.isNaN(Number(value)) ? 1 : Number(value);
    return resource && amount > 0 ? [{ resource, amount }] : [];
  });
  if (hasIdleUses(item) && item.type !== "consumable") spends.push({ resource: `item.${item.id}`, amount: 1 });
  if (activity.activation.type === "legendary" && !spends.some(({ resource }) => resource === "legact")) {
    spends.push({
      resource: "legact",
      amount: activity.activation.value || Number(/costs (\d)/i.exec(item.name)?.[1] ?? 1),
    });
  }
  return spends;
}
