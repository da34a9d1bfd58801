/** Updates for `item.update()` that make an item's data follow its text. */
import type { DamagePart } from "../../../engine/model/vocabulary.js";
import type { Disagreement } from "../disagreements.js";
import { valueAt } from "../fields.js";
import type { HostActivity, HostItem } from "../items/host-item.js";
import { toFeet } from "../units.js";

type Fix = Disagreement["fix"];

export function at(activity: HostActivity, field: string): string {
  return `system.activities.${activity.id}.${field}`;
}

/** Every activity that is used as this one is spends a use of the item. */
export function spendingUses(item: HostItem, activity: HostActivity): Record<string, unknown> {
  const spending = item.activities.filter(({ activation }) => activation.type === activity.activation.type);
  return Object.fromEntries(
    spending.map((each) => {
      const others = each.consumption.targets.filter(({ type }) => type !== "itemUses");
      return [at(each, "consumption.targets"), [...others, { type: "itemUses", target: "", value: "1" }]];
    }),
  );
}

export function rechargeFix(item: HostItem, activity: HostActivity, roll: number): Fix {
  return {
    "system.uses.max": "1",
    "system.uses.recovery": [{ period: "recharge", type: "recoverAll", formula: String(roll) }],
    ...spendingUses(item, activity),
  };
}

/** None for a versatile weapon, whose second die would be lost with its base damage. */
export function damageFix(item: HostItem, activity: HostActivity, told: readonly DamagePart[]): Fix {
  if (item.properties.includes("ver") || told.some(({ type }) => type === "")) return undefined;
  return {
    ...(activity.type === "attack" && { [at(activity, "damage.includeBase")]: false }),
    [at(activity, "damage.parts")]: told.map(({ formula, type }) => ({
      custom: { enabled: true, formula },
      types: [type],
    })),
  };
}

/** A bonus that is not flat stays so, and goes on following the creature's scores and effects. */
export function bonusFix(activity: HostActivity, told: number, stored: number): Fix {
  const own = valueAt(activity.live, "attack.bonus");
  const terms = typeof own === "string" ? own.trim() : "";
  const gap = told - stored;
  const sum = Number(terms) + gap;
  return {
    [at(activity, "attack.bonus")]: Number.isNaN(sum) ? `${terms} ${gap < 0 ? "-" : "+"} ${Math.abs(gap)}` : `${sum}`,
  };
}

const SAMPLE = 30;

function inUnitsOf({ range }: HostItem, feet: number): number {
  return (feet * SAMPLE) / (toFeet(SAMPLE, range.units) || SAMPLE);
}

export function reachFix(item: HostItem, activity: HostActivity, feet: number): Fix {
  if (item.type === "weapon" && !activity.range.override) return { "system.range.reach": inUnitsOf(item, feet) };
  return {
    [at(activity, "range.override")]: true,
    [at(activity, "range.value")]: String(feet),
    [at(activity, "range.units")]: "ft",
  };
}

/** Makes a melee weapon that can be thrown. Only weapons have attack modes. */
export function modesFix(
  item: HostItem,
  activity: HostActivity,
  { reach, range, long }: { reach: number; range: number; long: number },
): Fix {
  if (item.type !== "weapon") return undefined;
  const ability = valueAt(activity.live, "ability");
  return {
    "system.type.value": item.kind.value.replace(/R$/, "M"),
    "system.properties": [...new Set([...item.properties, "thr"])].filter((property) => property !== "amm"),
    "system.range.reach": inUnitsOf(item, reach),
    "system.range.value": inUnitsOf(item, range),
    "system.range.long": long ? inUnitsOf(item, long) : null,
    [at(activity, "range.override")]: false,
    [at(activity, "attack.type.value")]: "melee",
    // dnd5e would pick another ability for a melee weapon.
    ...(typeof ability === "string" && { [at(activity, "attack.ability")]: ability }),
  };
}
