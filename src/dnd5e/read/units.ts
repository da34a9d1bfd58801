/** dnd5e's own factors, by which 1.5 m is 5 ft. */
const FEET_PER_UNIT: Readonly<Record<string, number>> = { ft: 1, mi: 5280, m: 10 / 3, km: 10_000 / 3 };

/** Whole feet. A unit that dnd5e does not convert, or none, counts as feet. */
export function toFeet(value: number, units: string): number {
  return Math.round(value * (FEET_PER_UNIT[units] ?? 1));
}
