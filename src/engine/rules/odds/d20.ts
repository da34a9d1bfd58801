import { constant } from "../../dice/distribution.js";
import { distributionOf } from "../../dice/odds.js";
import type { DieRule, Formula, RollMode } from "../../model/vocabulary.js";

export const FACES = 20;
const NO_BONUS = constant(0);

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
  const chance = count === 1 ? single : mode === "advantage" ? 1 - (1 - single) ** count : single * single;
  return die?.lucky ? chance + (1 - chanceOfNatural(2, mode, { ...die, lucky: false, minimum: 1 })) * single : chance;
}

/** The chance to throw `needed` less the bonus dice. A natural roll below `lowest` fails, and one from `sure` on succeeds. */
function chanceToThrow(
  needed: number,
  lowest: number,
  sure: number,
  mode: RollMode,
  dice?: Formula,
  die?: DieRule,
): number {
  const { min, chances } = dice ? distributionOf(dice) : NO_BONUS;
  let chance = 0;
  for (let index = 0; index < chances.length; index++)
    chance += chances[index]! * chanceOfNatural(Math.min(sure, Math.max(lowest, needed - min - index)), mode, die);
  return chance;
}

/** For saves and checks, where a natural 1 or 20 means nothing. */
export function chanceToReach(dc: number, bonus: number, mode: RollMode, dice?: Formula, die?: DieRule): number {
  return chanceToThrow(dc - bonus, -Infinity, Infinity, mode, dice, die);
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
  return chanceToThrow(ac - bonus, 2, criticalOn, mode, dice, die);
}
