/** dnd5e counts 1.5 m as 5 ft. */
const UNITS: readonly (readonly [name: RegExp, feet: number])[] = [
  [/^(ft|feet|foot|fu(ß|ss)|')\.?$/i, 1],
  [/^(m|met(er|re)s?)\.?$/i, 5 / 1.5],
];

/** A scene's unit is free text. */
export function feetPerUnit(units: string): number | undefined {
  return UNITS.find(([name]) => name.test(units.trim()))?.[1];
}

/** In the unit of the viewed scene, or in feet if there is none that converts. */
export function formatLength(feet: number): string {
  const units = canvas.grid?.units ?? "";
  const factor = feetPerUnit(units);
  const length = (feet / (factor ?? 1)).toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 });
  return `${length} ${factor ? units : "ft"}`;
}
