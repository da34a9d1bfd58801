import { boardOf } from "../../board/board.js";
import type { Action } from "../../model/action.js";
import { areAllies, isBloodied, isPresent, sizeRank } from "../creature/creature.js";
import { perceives } from "../perception/perception.js";
import { canAct, has, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import type { AbilityScore, Condition, Requirement, RollMode } from "../../model/vocabulary.js";

/** "Within 5 feet". */
export const ADJACENT = 5;

export interface Situation {
  readonly state: SimulationState;
  readonly self: Combatant;
  readonly target: Combatant;
  readonly action?: Action;
  readonly budget?: TurnBudget;
  /** Of the attack roll. */
  readonly mode?: RollMode;
  /** Of the saving throw, and what it is against. */
  readonly ability?: AbilityScore;
  readonly against?: readonly Condition[];
  /** The creature that applied the layer being tested. */
  readonly sourceId?: string;
  /** Asks about a typical round, so that the answer depends on neither positions nor HP. */
  readonly typical?: boolean;
}

export function hasAllyBeside(state: SimulationState, self: Combatant, target: Combatant): boolean {
  const board = boardOf(state.board);
  return state.combatants.some(
    (ally) =>
      areAllies(ally, self) &&
      ally.id !== self.id &&
      ally.id !== target.id &&
      board.distance(ally, target) <= ADJACENT &&
      isPresent(ally) &&
      canAct(ally),
  );
}

export function isGrappledBy(creature: Combatant, grapplerId: string): boolean {
  return creature.effects.some((effect) => effect.sourceId === grapplerId && effect.conditions?.includes("grappled"));
}

function isOfType({ profile }: Combatant, types: readonly string[]): boolean {
  return types.some((type) => type === profile.creatureType || profile.subtypes?.includes(type));
}

/** Feet by which the last move closed in on the target. */
function runUp({ state, self, target, budget, typical }: Situation): number {
  if (typical || !budget?.runUp) return 0;
  const board = boardOf(state.board);
  return board.travelFeet({ position: budget.runUp, span: self.span }, target) - board.travelFeet(self, target);
}

type Checks = {
  readonly [Field in keyof Requirement]-?: (wanted: NonNullable<Requirement[Field]>, situation: Situation) => boolean;
};

const CHECKS: Checks = {
  maxSize: (size, { target }) => sizeRank(target.profile.size) <= sizeRank(size),
  largerThan: (size, { target }) => sizeRank(target.profile.size) > sizeRank(size),
  creatureTypes: (types, { target }) => isOfType(target, types),
  notCreatureTypes: (types, { target }) => !isOfType(target, types),
  targetHas: (conditions, { target }) => conditions.some((condition) => has(target, condition)),
  targetLacks: (conditions, { target }) => !conditions.some((condition) => has(target, condition)),
  selfLacks: (conditions, { self }) => !conditions.some((condition) => has(self, condition)),
  targetBears: (id, { self, target }) =>
    target.effects.some((effect) => effect.id === id && effect.sourceId === self.id),
  selfBears: (id, { self }) => statsOf(self).layers.some((layer) => layer.id === id),
  grappledBySelf: (wanted, { self, target }) => isGrappledBy(target, self.id) === wanted,
  grapplesSelf: (wanted, { self, target }) => isGrappledBy(self, target.id) === wanted,
  borneByFewerThan: ({ id, count }, { state, self, typical }) =>
    typical === true ||
    state.combatants.filter(
      ({ dead, effects }) => !dead && effects.some((effect) => effect.id === id && effect.sourceId === self.id),
    ).length < count,
  targetYetToAct: (wanted, { state, self, target, typical }) => {
    const place = ({ id }: Combatant): number => state.combatants.findIndex((other) => other.id === id);
    return (!typical && state.round === 1 && place(target) > place(self)) === wanted;
  },
  holdsFewerThan: (count, { state, self, target, typical }) =>
    typical === true ||
    state.combatants.filter((other) => other.id !== target.id && isGrappledBy(other, self.id)).length < count,
  targetWounded: (wanted, { target, typical }) => (typical === true || target.hp < target.maxHp) === wanted,
  targetBloodied: (wanted, { target, typical }) => (!typical && isBloodied(target)) === wanted,
  selfBloodied: (wanted, { self, typical }) => (!typical && isBloodied(self)) === wanted,
  targetHpAtMost: (hp, { target, typical }) => (typical ? target.profile.maxHp : target.hp) <= hp,
  targetHpAbove: (hp, { target, typical }) => (typical ? target.profile.maxHp : target.hp) > hp,
  targetIsSource: (wanted, { target, sourceId }) => (target.id === sourceId) === wanted,
  targetSeesSelf: (wanted, { state, self, target, typical }) =>
    (typical === true || perceives(state, target, self)) === wanted,
  charged: (feet, situation) => runUp(situation) >= feet,
  notCharged: (feet, situation) => runUp(situation) < feet,
  advantage: (wanted, { mode }) => (mode === "advantage") === wanted,
  allyBesideTarget: (wanted, { state, self, target, typical }) =>
    (typical === true || hasAllyBeside(state, self, target)) === wanted,
  sneak: (wanted, { state, self, target, mode, typical }) =>
    (mode === "advantage" || (mode !== "disadvantage" && (typical === true || hasAllyBeside(state, self, target)))) ===
    wanted,
  attackKind: (kind, { action }) => action?.attack?.kind === kind,
  weapon: (wanted, { action }) => (action?.attack?.weapon === true) === wanted,
  properties: (properties, { action }) => properties.some((property) => action?.properties?.includes(property)),
  magical: (wanted, { action }) => (action?.magical === true || action?.spellLevel !== undefined) === wanted,
  abilities: (abilities, { ability }) => ability !== undefined && abilities.includes(ability),
  against: (conditions, { against }) => conditions.some((condition) => against?.includes(condition)),
  sunlight: (wanted, { state, typical }) => (!typical && state.options.sunlight) === wanted,
  firstRound: (wanted, { state, typical }) => (!typical && state.round === 1) === wanted,
};

export function meets(requirement: Requirement | undefined, situation: Situation): boolean {
  for (const name in requirement) {
    const field = name as keyof Requirement;
    const wanted = requirement[field];
    if (wanted !== undefined && !CHECKS[field](wanted as never, situation)) return false;
  }
  return true;
}
