/** dnd5e counts 1.5 m as 5 ft. */
const UNITS: readonly (readonly [name: RegExp, feet: number])[] = [
  [/^(ft|feet|foot|fu(ß|ss)|')\.?$/i, 1],
  [/^(m|met(er|re)s?)\.?$/i, 5 / 1.5],
];

const EXACT_FEET_IN_METRE = 1 / 0.3048;
/** The share by which a cell may miss 5 ft, or a multiple of it, and still be meant as that: 1.52 m is. */
const ROUNDING = 0.005;

/** A scene's unit is free text. A grid of 1.524 m has converted 5 ft exactly, and not as dnd5e does. */
export function feetPerUnit({
  units,
  distance,
}: {
  readonly units: string;
  readonly distance: number;
}): number | undefined {
  const feet = UNITS.find(([name]) => name.test(units.trim()))?.[1];
  if (feet === undefined || feet === 1) return feet;
  const exact = distance * EXACT_FEET_IN_METRE;
  const meant = 5 * Math.round(exact / 5);
  return Math.abs(exact - meant) <= ROUNDING * meant ? meant / distance : feet;
}

/** In the unit of the viewed scene, or in feet if there is none that converts. */
export function formatLength(feet: number): string {
  const { units = "", distance = 1 } = canvas.grid ?? {};
  const factor = feetPerUnit({ units, distance });
  const length = (feet / (factor ?? 1)).toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 });
  return `${length} ${factor ? units : "ft"}`;
}
