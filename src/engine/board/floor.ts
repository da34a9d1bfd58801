export interface Height {
  readonly height: number;
  /** It cannot fly, so it stands on something. */
  readonly walks: boolean;
}

/**
 * The height of the ground where a map does not state it. It is 0 if a walker stands there, and else the highest
 * walker below 0. Failing that, it lies under everyone, and only walkers show it to be above 0.
 */
export function floorUnder(creatures: readonly Height[]): number {
  let [highestSunk, lowest] = [-Infinity, Infinity];
  for (const { height, walks } of creatures) {
    lowest = Math.min(lowest, height);
    if (walks && height <= 0) highestSunk = Math.max(highestSunk, height);
  }
  if (highestSunk > -Infinity) return highestSunk;
  return creatures.some(({ walks }) => walks) ? lowest : Math.min(lowest, 0);
}
