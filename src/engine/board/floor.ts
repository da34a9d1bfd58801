export interface Height {
  readonly height: number;
  /** It cannot fly, so it stands on something. */
  readonly walks: boolean;
}

/**
 * The height of the ground where a map does not state it. It is 0 if a walker stands there, and below 0 if most walkers
 * do. Otherwise it lies under everyone, and only walkers show it to be above 0.
 */
export function floorUnder(creatures: readonly Height[]): number {
  const walkersAt = new Map<number, number>();
  for (const { height, walks } of creatures) if (walks) walkersAt.set(height, (walkersAt.get(height) ?? 0) + 1);
  if (walkersAt.has(0)) return 0;
  const lowest = Math.min(...creatures.map(({ height }) => height));
  const [commonest] = [...walkersAt].sort(([a, atA], [b, atB]) => atB - atA || a - b)[0] ?? [];
  if (commonest === undefined) return Math.min(lowest, 0);
  return commonest < 0 ? commonest : lowest;
}
