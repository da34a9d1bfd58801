import { areAllies, areEnemies, isInPlay } from "../rules/creature/creature.js";
import type { CombatProfile } from "../model/profile.js";
import { isRooted } from "../rules/creature/effective-stats.js";
import type { Combatant, Lethality, SimulationState, Temperament } from "../model/state.js";
import { determineCombatPreference, healsOthers } from "./estimate/arsenal.js";
import { DEFAULT_WEIGHTS, MORALE_BREAKS_AT, WITS, type Weights } from "./weights.js";
import { grantsFeature } from "../model/parts.js";

const TEMPERAMENT_WEIGHTS: Readonly<Record<Temperament, Partial<Weights>>> = {
  optimal: {},
  brute: {
    danger: 0.05,
    ally: 0.1,
    cohesion: 0,
    opportunity: 0.8,
    kill: 0.5,
    control: 0.5,
    eagerness: 1,
    closeness: 0.6,
  },
  skirmisher: { danger: 1.2, cohesion: 0.05, opportunity: 1.6, laterThreat: 0.1, closeness: 0 },
  artillery: { danger: 1.1, ally: 0.1, cohesion: 0.15, laterThreat: 0.4, closeness: 0 },
  protector: { danger: 0.4, ally: 1, healing: 1.7, buff: 1, escort: 0.6 },
  coward: {
    danger: 1.8,
    stalling: 1,
    idleness: 0,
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
    eagerness: 1,
    closeness: 0.6,
  },
};

/** Factors on the temperament's weights, and what hitting a fallen enemy is worth. */
const LETHALITY: Readonly<
  Record<Lethality, Pick<Weights, "kill" | "danger" | "focusFire" | "precedence" | "cost" | "fallen">>
> = {
  merciful: { kill: -0.15, danger: 0.5, focusFire: 1, precedence: 0, cost: 3, fallen: -20 },
  fair: { kill: 0.8, danger: 1, focusFire: -2.5, precedence: 0, cost: 1.75, fallen: DEFAULT_WEIGHTS.fallen },
  ruthless: { kill: 1, danger: 1, focusFire: 1, precedence: 1, cost: 0.5, fallen: 5 },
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
};

const MINDLESS_TYPES = ["undead", "construct", "ooze", "plant"];

function has(profile: CombatProfile, test: (action: CombatProfile["actions"][number]) => boolean | undefined): boolean {
  return profile.actions.some(test);
}

export function defaultTemperament(profile: CombatProfile): Temperament {
  const { int, wis, str } = profile.abilities;
  if (profile.character) return "optimal";
  if (MINDLESS_TYPES.includes(profile.creatureType) && int <= WITS.mindless) return "mindless";
  const slippery = has(profile, ({ maneuvers }) => maneuvers?.includes("disengage"));
  if (slippery || profile.traits.some((trait) => grantsFeature(trait, "flyby"))) return "skirmisher";
  if (int >= WITS.sharp) return "optimal";
  if (has(profile, healsOthers)) return "protector";
  if (determineCombatPreference(profile) === "ranged") return "artillery";
  if (profile.creatureType === "humanoid" && wis <= WITS.timid && str <= WITS.timid) return "coward";
  return int <= WITS.dull ? "brute" : "optimal";
}

export function temperamentOf(creature: Combatant): Temperament {
  return creature.temperament ?? defaultTemperament(creature.profile);
}

/** A creature that cannot reason about an enemy's saves and resistances. */
export function isUnwitting(creature: Combatant): boolean {
  const temperament = temperamentOf(creature);
  return temperament === "mindless" || (temperament !== "optimal" && creature.profile.abilities.int <= WITS.mindless);
}

export function weightsFor(creature: Combatant, lethality: Lethality, overrides?: Partial<Weights>): Weights {
  const own = { ...DEFAULT_WEIGHTS, ...TEMPERAMENT_WEIGHTS[temperamentOf(creature)] };
  const dial = LETHALITY[lethality];
  return {
    ...own,
    kill: own.kill * dial.kill,
    danger: own.danger * dial.danger,
    focusFire: own.focusFire * dial.focusFire,
    precedence: own.precedence * dial.precedence,
    cost: own.cost * dial.cost,
    fallen: dial.fallen,
    ...overrides,
  };
}

/** A badly hurt creature gives up once its side has the worse of it. It yields if it cannot run. */
export function brokenMorale(state: SimulationState, creature: Combatant): "flees" | "yields" | undefined {
  const temperament = temperamentOf(creature);
  if (!state.options.morale || temperament === "mindless" || creature.profile.character) return undefined;
  if (creature.hp > creature.maxHp * MORALE_BREAKS_AT[temperament === "coward" ? "coward" : "others"]) return undefined;
  const hpOf = (test: typeof areAllies) =>
    state.combatants.reduce((sum, other) => sum + (isInPlay(other) && test(creature, other) ? other.hp : 0), 0);
  if (temperament !== "coward" && hpOf(areAllies) >= hpOf(areEnemies)) return undefined;
  return isRooted(creature, state.rules) || Math.max(...Object.values(creature.profile.speeds)) === 0
    ? "yields"
    : "flees";
}
