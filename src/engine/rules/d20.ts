import { distributionOf } from "../dice/odds.js";
import type { DieRule, Formula, RollMode } from "./vocabulary.js";

export const FACES = 20;

/** However many sources there are of each, one of the other cancels them. */
export function resolveNetAdvantage(advantage: boolean, disadvantage: boolean): RollMode {
  if (advantage === disadvantage) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

export function joinFormulas(first: Formula | undefined, second: Formula | undefined): Formula | undefined {
  if (!first || !second) return first || second || undefined;
  return second.startsWith("-") ? `${first} - ${second.slice(1)}` : `${first} + ${second}`;
}

/** How many d20s are thrown, of which one counts. */
export function diceThrown(mode: RollMode, die?: DieRule): number {
  return mode === "normal" ? 1 : mode === "advantage" && die?.elvenAccuracy ? 3 : 2;
}

/** The chance that the die which counts shows at least `natural`. */
export function chanceOfNatural(natural: number, mode: RollMode, die?: DieRule): number {
  if (die && natural <= (die.minimum ?? 1)) return 1;
  if (die && natural > (die.maximum ?? FACES)) return 0;
  const single = Math.min(1, Math.max(0, (FACES + 1 - Math.ceil(natural)) / FACES));
  const count = diceThrown(mode, die);
  const chance = count === 1 ? single : mode === "advantage" ? 1 - (1 - single) ** count : single ** count;
  return die?.lucky ? chance + (1 - chanceOfNatural(2, mode, { ...die, lucky: false, minimum: 1 })) * single : chance;
}

function overBonus(dice: Formula | undefined, chanceWith: (bonus: number) => number): number {
  if (!dice) return chanceWith(0);
  const { min, chances } = distributionOf(dice);
  return chances.reduce((sum, chance, index) => sum + chance * chanceWith(min + index), 0);
}

/** For saves and checks, where a natural 1 or 20 means nothing. */
export function chanceToReach(dc: number, bonus: number, mode: RollMode, dice?: Formula, die?: DieRule): number {
  return overBonus(dice, (extra) => chanceOfNatural(dc - bonus - extra, mode, die));
}

/** A natural 1 misses, and a critical hit always hits. */
export function calculateHitChance(
  ac: number,
  bonus: number,
  mode: RollMode,
  dice?: Formula,
  criticalOn = FACES,
  die?: DieRule,
): number {
  return overBonus(dice, (extra) => chanceOfNatural(Math.min(criticalOn, Math.max(2, ac - bonus - extra)), mode, die));
}
