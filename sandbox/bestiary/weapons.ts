import type { Damage, Entry } from "./stat-block.js";

export function melee(name: string, toHit: number, damage: Damage, more: Partial<Entry> = {}): Entry {
  return { name, reach: 5, attack: { toHit, damage: [damage] }, ...more };
}

export function bow(
  name: string,
  toHit: number,
  formula: string,
  [range, longRange]: readonly [number, number],
): Entry {
  return { name, range, longRange, properties: ["two"], attack: { toHit, damage: [[formula, "piercing"]] } };
}

export function javelin(toHit: number, formula: string): Entry {
  return melee("Javelin", toHit, [formula, "piercing"], { range: 30, longRange: 120, properties: [] });
}
