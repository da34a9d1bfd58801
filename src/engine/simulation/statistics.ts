/** Standard deviations that hold 95% of a normal distribution. */
const Z_95 = 1.96;

export type Interval = readonly [low: number, high: number];

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function meanOf(values: readonly number[]): number {
  return values.length === 0 ? 0 : sumOf(values) / values.length;
}

/** The 95% interval of the mean of scores from 0 to 1. */
export function intervalOfMean(scores: readonly number[]): Interval {
  if (scores.length < 2) return [0, 1];
  const mean = meanOf(scores);
  const variance = sumOf(scores.map((score) => (score - mean) ** 2)) / (scores.length - 1);
  const margin = Z_95 * Math.sqrt(variance / scores.length);
  return [Math.max(0, mean - margin), Math.min(1, mean + margin)];
}

/** Wilson's 95% interval of a share, which stays honest when every trial went the same way. */
export function intervalOfShare(successes: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const centre = successes + Z_95 ** 2 / 2;
  const margin = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4);
  const scale = trials + Z_95 ** 2;
  return [successes === 0 ? 0 : (centre - margin) / scale, successes === trials ? 1 : (centre + margin) / scale];
}
