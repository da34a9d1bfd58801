import type { CombatProfile } from "../model/profile.js";
import type { Combatant, Lethality, Temperament } from "../model/state.js";
import { healsOthers, prefersRange } from "./estimate/arsenal.js";
import { DEFAULT_WEIGHTS, WITS, type Weights } from "./weights.js";
import { grantsFeature } from "../model/parts.js";

export const TEMPERAMENT_WEIGHTS: Readonly<Record<Temperament, Partial<Weights>>> = {
  optimal: {},
  brute: {
    danger: 0.05,
    ally: 0.1,
    cohesion: 0,
    opportunity: 0.8,
    kill: 0.5,
    control: 0.5,
    nearness: 6,
    holdsLine: 3,
    eagerness: 1,
    closeness: 0.6,
  },
  skirmisher: {
    cohesion: 0.05,
    opportunity: 1.6,
    closeness: 0,
    eagerness: 1,
    stalling: 0,
    keenness: 0.5,
    shyness: 0.9,
    timidity: 0.25,
  },
  artillery: { danger: 1.1, ally: 0.1, cohesion: 0.15, laterThreat: 0.4, closeness: 0, shyness: 2 },
  protector: { danger: 0.4, ally: 1, healing: 1.7, buff: 1, escort: 6, nearness: 3 },
  coward: {
    shyness: 3,
    timidity: 3,
    danger: 1.8,
    daring: 0,
    ally: 0,
    opportunity: 2.3,
    laterThreat: 0.4,
    eagerness: 0.1,
  },
  mindless: {
    danger: 0,
    ally: 0,
    cohesion: 0,
    opportunity: 0,
    kill: 0,
    control: 0.3,
    assists: 0,
    cost: 0,
    nearness: 20,
    spreading: 0,
    holdsLine: 3,
    eagerness: 1,
    closeness: 0.6,
  },
};

/** What a creature's wits make of it, where its temperament has no say. */
export const WITS_WEIGHTS = {
  dull: { flair: 1, holdsLine: 3, nearness: 6 },
  plain: { flair: 1, holdsLine: 3, nearness: 0.15 },
  cunning: { flair: 1, holdsLine: 1 },
} as const;

/** Factors on some of a creature's weights, and values for others. */
export const LETHALITY: Readonly<Record<Lethality, Readonly<Record<"times" | "sets", Partial<Weights>>>>> = {
  merciful: {
    times: { kill: -0.15, danger: 0.5, cost: 3 },
    sets: { precedence: 0, fallen: -20, spreading: 20, keenness: 0.5, hoarding: 1, flair: 0 },
  },
  fair: { times: { kill: 0.8, cost: 1.75 }, sets: { focusFire: -2.5, precedence: 0, spreading: 20, keenness: 0.5 } },
  ruthless: { times: { cost: 0.5, nearness: 0.02 }, sets: { kill: DEFAULT_WEIGHTS.kill, fallen: 5 } },
};

/**
 * The scoring that the design started from: four components, no kill term or HP cap, and summed danger. It is a
 * baseline, so it names every weight and does not move when the others are tuned.
 */
export const SPEC_WEIGHTS: Weights = {
  damage: 1,
  kill: 0,
  control: 1,
  healing: 1,
  buff: 1,
  danger: 0.4,
  ally: 0.3,
  attraction: 1,
  opportunity: 1,
  cost: 1,
  killJump: 0,
  overkill: 0,
  focusFire: 0,
  precedence: 0,
  futureWorth: 0,
  hpCap: 0,
  enemiesChoose: 0,
  fallen: -1,
  resourceThreshold: 0.6,
  eagerness: 0.25,
  stalling: 1,
  laterThreat: 0.1,
  recharging: 0,
  closeness: 0.05,
  horizonFactor: 1.3,
  escort: 0,
  singledOut: 0,
  cohesion: 0,
  idleness: 0,
  daring: 0,
  waits: 0,
  assists: 0,
  holdsLine: 0,
  nearness: 0,
  spreading: 0,
  shyness: 0,
  timidity: 0,
  keenness: 0,
  flair: 0,
  fuss: 0,
  hoarding: 1,
  finishing: 0,
  foresight: 0,
};

const MINDLESS_TYPES = ["undead", "construct", "ooze", "plant"];

export function defaultTemperament(profile: CombatProfile): Temperament {
  const { int, wis, str } = profile.abilities;
  if (profile.character) return "optimal";
  if (MINDLESS_TYPES.includes(profile.creatureType) && int <= WITS.mindless) return "mindless";
  const slippery = profile.actions.some(({ maneuvers }) => maneuvers?.includes("disengage"));
  if (slippery || profile.traits.some((trait) => grantsFeature(trait, "flyby"))) return "skirmisher";
  if (int >= WITS.sharp) return "optimal";
  if (profile.actions.some(healsOthers)) return "protector";
  if (prefersRange(profile)) return "artillery";
  if (profile.creatureType === "humanoid" && wis <= WITS.timid && str <= WITS.timid) return "coward";
  return int <= WITS.dull ? "brute" : "optimal";
}

export function temperamentOf(creature: Combatant): Temperament {
  return creature.temperament ?? defaultTemperament(creature.profile);
}

/** A creature that cannot size up an enemy. */
export function isUnwitting(creature: Combatant): boolean {
  const temperament = temperamentOf(creature);
  return temperament === "mindless" || (temperament !== "optimal" && creature.profile.abilities.int <= WITS.mindless);
}

/** A GM who chooses Optimal for a creature lends it the wits for that. */
export function witsOf({ temperament, profile }: Combatant): keyof typeof WITS_WEIGHTS {
  const { int } = profile.abilities;
  if (temperament === "optimal" || profile.character || int >= WITS.sharp) return "cunning";
  return int <= WITS.dull ? "dull" : "plain";
}

export function weightsFor(creature: Combatant, lethality: Lethality, overrides?: Partial<Weights>): Weights {
  const [temperament, wits] = [temperamentOf(creature), witsOf(creature)];
  const { times, sets } = LETHALITY[lethality];
  const weights = {
    ...DEFAULT_WEIGHTS,
    ...(wits === "cunning" && lethality === "ruthless" ? undefined : WITS_WEIGHTS[wits]),
    ...TEMPERAMENT_WEIGHTS[temperament],
    ...sets,
  };
  for (const name of Object.keys(times) as (keyof Weights)[]) weights[name] *= times[name]!;
  // No dial makes the mindless choose.
  return {
    ...weights,
    ...(temperament === "mindless" && TEMPERAMENT_WEIGHTS.mindless),
    ...overrides,
  };
}
