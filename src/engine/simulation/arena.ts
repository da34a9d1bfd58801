import type { Message } from "../message.js";
import { combatantOf } from "../rules/creature/creature.js";
import type { SimulationState } from "../model/state.js";
import { dropCaches } from "../scoring/caches.js";
import { HABITS, noBehaviour, observe, type Behaviour, type Habit } from "./behaviour.js";
import { DEFAULT_FAMILIES, FAMILIES, generateEncounter, type Family, type Roster } from "./encounters.js";
import { FIGHTING_SIDES, playFight, type FightingSide, type FightSetup } from "./fight.js";
import { policyNamed } from "./policies/named.js";
import { seedOf } from "./random.js";
import { intervalOfMean, meanOf, sumOf, type Interval } from "./statistics.js";

/** Plain data, so that it can be posted to a worker. */
export interface Match {
  /** The names of two policies. Scores are the first one's. */
  readonly policies: readonly [string, string];
  readonly seed: number;
  /** Without one, the pairs go through the default families in turn. */
  readonly family?: Family;
}

/** Fights `2n` and `2n + 1` are pair `n`. The first policy plays the monsters in the even one. */
export interface Bout {
  readonly family: Family;
  readonly state: SimulationState;
  readonly side: FightingSide;
  readonly setup: FightSetup;
}

export interface BoutResult {
  readonly fight: number;
  readonly family: Family;
  /** 1 for a win, and a half for a draw. */
  readonly score: number;
  /** The share of its HP that the side has left, less the other side's. */
  readonly hpLead: number;
  readonly rounds: number;
  readonly illegal: readonly Message[];
  readonly behaviour: Behaviour;
}

export interface ArenaSummary {
  readonly pairs: number;
  readonly score: number;
  readonly interval: Interval;
  /** A share of the fights. */
  readonly draws: number;
  /** Refused steps, of both sides. */
  readonly illegal: number;
  readonly rounds: number;
  readonly families: Partial<Record<Family, number>>;
  /** Of the first policy. */
  readonly behaviour: Record<Habit, number>;
}

export function boutOf(roster: Roster, match: Match, fight: number): Bout {
  const pair = Math.floor(fight / 2);
  const family = match.family ?? DEFAULT_FAMILIES[pair % DEFAULT_FAMILIES.length]!;
  const seed = seedOf(match.seed, pair);
  const seat = fight % 2;
  const policies = { monsters: policyNamed(match.policies[seat]!), party: policyNamed(match.policies[1 - seat]!) };
  return {
    family,
    state: generateEncounter(roster, family, seed),
    side: FIGHTING_SIDES[seat]!,
    setup: { policies, seed },
  };
}

function shareOfHpLeft(start: SimulationState, end: SimulationState, side: FightingSide): number {
  const team = start.combatants.filter((creature) => creature.side === side);
  return sumOf(team.map(({ id, hp }) => Math.min(hp, combatantOf(end, id).hp))) / sumOf(team.map(({ hp }) => hp));
}

export function playPair(roster: Roster, match: Match, pair: number): BoutResult[] {
  const results = [2 * pair, 2 * pair + 1].map((fight) => {
    const { family, state, side, setup } = boutOf(roster, match, fight);
    const behaviour = noBehaviour();
    const {
      winner,
      rounds,
      illegal,
      state: end,
    } = playFight(state, {
      ...setup,
      watch: (happening) => combatantOf(happening.before, happening.id).side === side && observe(behaviour, happening),
    });
    const score = winner === null ? 0.5 : Number(winner === side);
    const hpLead = sumOf(FIGHTING_SIDES.map((each) => (each === side ? 1 : -1) * shareOfHpLeft(state, end, each)));
    return { fight, family, score, hpLead, rounds, illegal, behaviour };
  });
  dropCaches();
  return results;
}

/** The pair is the unit, since its two fights share an encounter and their dice. */
export function summarise(pairs: readonly (readonly BoutResult[])[]): ArenaSummary {
  const fights = pairs.flat();
  const scoreOf = (results: readonly BoutResult[]): number => meanOf(results.map(({ score }) => score));
  const played = FAMILIES.filter((family) => fights.some((fight) => fight.family === family));
  const meanHabit = (habit: Habit): number =>
    sumOf(fights.map(({ behaviour }) => behaviour[habit].sum)) /
    (sumOf(fights.map(({ behaviour }) => behaviour[habit].count)) || 1);
  return {
    pairs: pairs.length,
    score: scoreOf(fights),
    interval: intervalOfMean(pairs.map(scoreOf)),
    draws: meanOf(fights.map(({ score }) => Number(score === 0.5))),
    illegal: sumOf(fights.map(({ illegal }) => illegal.length)),
    rounds: meanOf(fights.map(({ rounds }) => rounds)),
    families: Object.fromEntries(
      played.map((family) => [family, scoreOf(fights.filter((fight) => fight.family === family))]),
    ),
    behaviour: Object.fromEntries(HABITS.map((habit) => [habit, meanHabit(habit)])) as Record<Habit, number>,
  };
}
