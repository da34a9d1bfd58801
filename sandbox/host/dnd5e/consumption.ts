/** What using an activity spends. */
import { rollFormula } from "../../../src/engine/dice/roll.js";
import type { Document } from "../documents/document.js";
import { getProperty, type Source } from "../source.js";
import type { Activity } from "./activity.js";
import type { Item5e } from "./item.js";
import { filledIn } from "./rolls.js";

export interface ConsumptionTarget {
  readonly type: string;
  readonly target?: string;
  readonly value: string;
}

export interface Consume {
  action?: boolean;
  resources?: boolean | number[];
  spellSlot?: boolean;
}

/** A write that pays one cost, or `undefined` if too little is left. */
export type Payment = { readonly document: Document; readonly changes: Source | "delete" } | undefined;

function fromActor({ actor }: Activity, path: string, cost: number): Payment {
  const left = Number(getProperty(actor.system, path) ?? 0);
  if (left < cost) return undefined;
  const spentPath = path.replace(/value$/, "spent");
  const spent = getProperty(actor.system, spentPath) as number | undefined;
  const changes = spent === undefined ? { [`system.${path}`]: left - cost } : { [`system.${spentPath}`]: spent + cost };
  return { document: actor, changes };
}

function fromUses(item: Item5e | undefined, cost: number): Payment {
  const { uses, quantity = 1 } = item?.system ?? {};
  if (!item || !uses || uses.value < cost) return undefined;
  if (!uses.autoDestroy || uses.value > cost) {
    return { document: item, changes: { "system.uses.spent": uses.spent + cost } };
  }
  return {
    document: item,
    changes: quantity > 1 ? { "system.uses.spent": 0, "system.quantity": quantity - 1 } : "delete",
  };
}

function paymentFor(activity: Activity, { type, target, value }: ConsumptionTarget): Payment {
  const { actor, item, uses, id } = activity;
  const formula = filledIn(value, activity.getRollData());
  const cost = rollFormula(formula, (faces) => actor.client.dice.roll(faces));
  const named = target ? actor.items.get(target) : item;
  const quantity = named?.system.quantity ?? 0;
  switch (type) {
    case "itemUses":
      return fromUses(named, cost);
    case "activityUses":
      if (uses.value < cost) return undefined;
      return { document: item, changes: { [`system.activities.${id}.uses.spent`]: uses.spent + cost } };
    case "material":
      return named && quantity >= cost
        ? { document: named, changes: { "system.quantity": quantity - cost } }
        : undefined;
    default:
      return fromActor(activity, type === "spellSlots" ? `spells.spell${target}.value` : (target ?? ""), cost);
  }
}

/** `cause` is the `cast` or `forward` activity that pays instead of a spell slot. */
export function paymentsFor(activity: Activity, consume: Consume, slot: string, cause?: Activity | null): Payment[] {
  const { action = true, resources = true, spellSlot = true } = consume;
  const { activation, consumption } = activity;
  const payments = consumption.targets
    .filter((_, index) => resources === true || (resources && resources.includes(index)))
    .map((target) => paymentFor(activity, target));
  const isListed = consumption.targets.some(({ target }) => target === "resources.legact.value");
  if (action && ["legendary", "mythic"].includes(activation.type) && !isListed) {
    payments.push(fromActor(activity, "resources.legact.value", activation.value ?? 1));
  }
  if (cause) {
    if (!activity.isSpell || consumption.spellSlot) {
      payments.push(...cause.consumption.targets.map((target) => paymentFor(cause, target)));
    }
  } else if (spellSlot && activity.requiresSpellSlot && consumption.spellSlot) {
    payments.push(fromActor(activity, `spells.${slot}.value`, 1));
  }
  return payments;
}
