import type { ActorData } from "./data.js";
import { HEALING_TYPES, PHYSICAL_TYPES } from "./rolls.js";

export interface Damage {
  readonly value: number;
  readonly type?: string;
  readonly properties?: Set<string>;
}

/** Healing is a negative `amount`. Each resisted part is rounded down, and then the sum. */
export function calculateDamage(
  { traits, attributes }: ActorData,
  damage: readonly Damage[] | number,
  multiplier: number,
): { amount: number; temp: number } {
  // A bare number skips every defence.
  if (typeof damage === "number") return { amount: Math.trunc(damage * multiplier), temp: 0 };
  let [amount, temp] = [0, 0];
  for (const { value, type = "", properties } of damage) {
    const covers = ({ value: types, bypasses = new Set() }: typeof traits.dr): boolean => {
      // Like the system, it takes only a Set for the properties.
      const bypassed = Boolean(properties?.size) && [...bypasses].some((property) => properties?.has(property));
      if (PHYSICAL_TYPES.includes(type) && bypassed) return false;
      return types.has(type) || (types.has("ALL") && !HEALING_TYPES.includes(type));
    };
    if (covers(traits.di)) continue;
    const resisted = covers(traits.dr) ? Math.trunc((value * multiplier) / 2) : value * multiplier;
    const taken = covers(traits.dv) ? resisted * 2 : resisted;
    if (type === "temphp") temp += taken;
    else amount += type === "healing" ? -taken : taken;
  }
  amount = Math.trunc(amount);
  return { amount: amount > 0 && amount < (attributes.hp.dt ?? 0) ? 0 : amount, temp };
}
