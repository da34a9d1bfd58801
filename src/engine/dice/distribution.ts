/** The chance of each whole number from `min` upwards. Never changed in place, as distributions are shared. */
export interface Distribution {
  readonly min: number;
  readonly chances: readonly number[];
}

const CERTAIN = [1];

/** A plain array, since a typed one of this size takes longer to allocate than to fill. */
function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

export function constant(value: number): Distribution {
  return { min: value, chances: CERTAIN };
}

export function maxOf({ min, chances }: Distribution): number {
  return min + chances.length - 1;
}

/** The sum of two independent results. */
export function add(first: Distribution, second: Distribution): Distribution {
  const chances = zeros(first.chances.length + second.chances.length - 1);
  for (let left = 0; left < first.chances.length; left++) {
    const chance = first.chances[left]!;
    if (chance === 0) continue;
    for (let right = 0; right < second.chances.length; right++) {
      chances[left + right]! += chance * second.chances[right]!;
    }
  }
  return { min: first.min + second.min, chances };
}

/** Each distribution with its chance of being the one rolled. The weights should add up to 1. */
export function mix(parts: readonly (readonly [weight: number, distribution: Distribution])[]): Distribution {
  let min = Infinity;
  let max = -Infinity;
  for (const [weight, distribution] of parts) {
    if (weight <= 0) continue;
    min = Math.min(min, distribution.min);
    max = Math.max(max, maxOf(distribution));
  }
  if (min === Infinity) return constant(0);
  const chances = zeros(max - min + 1);
  for (const [weight, distribution] of parts) {
    if (weight <= 0) continue;
    const offset = distribution.min - min;
    for (let index = 0; index < distribution.chances.length; index++) {
      chances[offset + index]! += weight * distribution.chances[index]!;
    }
  }
  return { min, chances };
}

/** `convert` must return whole numbers. */
export function mapValues(distribution: Distribution, convert: (value: number) => number): Distribution {
  const source = distribution.chances;
  const values = zeros(source.length);
  let min = Infinity;
  let max = -Infinity;
  for (let index = 0; index < source.length; index++) {
    if (source[index] === 0) continue;
    const value = (values[index] = convert(distribution.min + index));
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  const chances = zeros(max - min + 1);
  for (let index = 0; index < source.length; index++) {
    if (source[index] !== 0) chances[values[index]! - min]! += source[index]!;
  }
  return { min, chances };
}

export function mean({ min, chances }: Distribution): number {
  let sum = 0;
  for (let index = 0; index < chances.length; index++) sum += (min + index) * chances[index]!;
  return sum;
}
