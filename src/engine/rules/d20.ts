import { distributionOf } from "../dice/odds.js";
import type { Formula, RollMode } from "./vocabulary.js";

const FACES = 20;

/** However many sources there are of each, one of the other cancels them. */
export function resolveNetAdvantage(advantage: boolean, disadvantage: boolean): RollMode {
  if (advantage === disadvantage) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

export function joinFormulas(first: Formula | undefined, second: Formula | undefined): Formula | undefined {
  if (!first || !second) return first || second || undefined;
  return second.startsWith("-") ? `${first} - ${second.slice(1)}` : `${first} + ${second}`;
}

/** The chance that the die which counts shows at least `natural`. */
export function chanceOfNatural(natural: number, mode: RollMode): number {
  const single = Math.min(1, Math.max(0, (FACES + 1 - Math.ceil(natural)) / FACES));
  if (mode === "normal") return single;
  return mode === "advantage" ? 1 - (1 - single) ** 2 : single ** 2;
}

function overBonus(dice: Formula | undefined, chanceWith: (bonus: number) => number): number {
  if (!dice) return chanceWith(0);
  const { min, chances } = distributionOf(dice);
  return chances.reduce((sum, chance, index) => sum + chance * chanceWith(min + index), 0);
}

/** For saves and checks, where a natural 1 or 20 means nothing. */
export function chanceToReach(dc: number, bonus: number, mode: RollMode, dice?: Formula): number {
  return overBonus(dice, (extra) => chanceOfNatural(dc - bonus - extra, mode));
}

/** A natural 1 misses, and a critical hit always hits. */
export function calculateHitChance(
  ac: number,
  bonus: number,
  mode: RollMode,
  dice?: Formula,
  criticalOn = FACES,
): number {
  return overBonus(dice, (extra) => chanceOfNatural(Math.min(criticalOn, Math.max(2, ac - bonus - extra)), mode));
}

/** The challenger must roll higher; a tie changes nothing. */
export function chanceToWinContest(bonus: number, opposingBonus: number): number {
  let chance = 0;
  for (let natural = 1; natural <= FACES; natural++)
    chance += chanceToReach(natural + opposingBonus + 1, bonus, "normal");
  return chance / FACES;
}
