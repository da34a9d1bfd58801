import type { GridPosition } from "../../board/types.js";
import { message, TacticianError } from "../../message.js";
import type { Effect } from "../../model/effect.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { SIZES, type Condition, type Size } from "../../model/vocabulary.js";
import { imposes } from "../../model/parts.js";

export const CELLS_ACROSS: Readonly<Record<Size, number>> = { tiny: 1, sm: 1, med: 1, lg: 2, huge: 3, grg: 4 };

/** A creature at full health and with all its resources, unless `given` says otherwise. */
export function newCombatant(
  given: Pick<Combatant, "id" | "side" | "profile" | "position"> & Partial<Combatant>,
): Combatant {
  const { profile } = given;
  return uniform({
    name: profile.name,
    span: CELLS_ACROSS[profile.size],
    hp: profile.maxHp,
    temporaryHp: 0,
    maxHp: profile.maxHp,
    dead: false,
    effects: [],
    resources: Object.fromEntries(Object.entries(profile.resources).map(([key, { max }]) => [key, max])),
    reactionUsed: false,
    ...given,
  });
}

/** A copy in the one shape that `moved` gives. Code that has met many shapes stays slow for all of them. */
export function uniform(creature: Combatant): Combatant {
  const { x, y, z } = creature.position;
  return moved(creature, { x, y, z });
}

/**
 * The creature in another place, or with other effects or resources. Planning makes thousands of these, and naming each field gives
 * them all one shape, which is several times faster to copy and read than a spread.
 */
export function moved(
  creature: Combatant,
  position: GridPosition,
  effects = creature.effects,
  resources = creature.resources,
): Combatant {
  return {
    id: creature.id,
    name: creature.name,
    side: creature.side,
    profile: creature.profile,
    position,
    span: creature.span,
    hp: creature.hp,
    temporaryHp: creature.temporaryHp,
    maxHp: creature.maxHp,
    dead: creature.dead,
    deathSaves: creature.deathSaves,
    effects,
    resources,
    unavailable: creature.unavailable,
    reactionUsed: creature.reactionUsed,
    concentratingOn: creature.concentratingOn,
    hidden: creature.hidden,
    light: creature.light,
    lastSeenAt: creature.lastSeenAt,
    marks: creature.marks,
    temperament: creature.temperament,
    orders: creature.orders,
    usesSecretDoors: creature.usesSecretDoors,
  } satisfies Record<keyof Combatant, unknown>;
}

export function findCombatant(state: SimulationState, id: string | undefined): Combatant | undefined {
  return state.combatants.find((combatant) => combatant.id === id);
}

export function combatantOf(state: SimulationState, id: string): Combatant {
  const combatant = findCombatant(state, id);
  if (!combatant) throw new TacticianError(message("Refusal.unknownCreature", { id }));
  return combatant;
}

export function withCombatant(state: SimulationState, combatant: Combatant): SimulationState {
  return withCombatants(
    state,
    state.combatants.map((each) => (each.id === combatant.id ? moved(combatant, combatant.position) : each)),
  );
}

export function withCombatants(
  { rules, options, board, lighting, elsewhere, round, addedModifiers }: SimulationState,
  combatants: readonly Combatant[],
): SimulationState {
  return { rules, options, board, lighting, combatants, elsewhere, round, addedModifiers } satisfies Record<
    keyof SimulationState,
    unknown
  >;
}

/** A condition whose cause and end are unknown, such as one that the GM toggled. */
export function statusEffect(condition: Condition): Effect {
  return { key: `status:${condition}`, id: condition, name: "", conditions: [condition], ends: [] };
}

/** On the board for the rules: neither dead nor hidden by the GM. It may be at 0 HP. */
export function isPresent(creature: Combatant): boolean {
  return !creature.dead && !creature.hidden;
}

export function isUp(creature: Combatant): boolean {
  return creature.hp > 0 && !creature.dead;
}

/** Standing, and on the board for the others. */
export function isInPlay(creature: Combatant): boolean {
  return creature.hp > 0 && isPresent(creature);
}

/** Petrified with no save, time or concentration to end it, so it is out of the fight as surely as the dead. */
export function isStatue({ effects }: Combatant): boolean {
  return effects.some(
    (effect) =>
      imposes(effect, "petrified") &&
      !effect.ends.some(({ kind }) => kind === "save" || kind === "turn" || kind === "concentration"),
  );
}

export function isBloodied(creature: Combatant): boolean {
  return creature.hp <= creature.maxHp / 2;
}

export function areEnemies(a: Combatant, b: Combatant): boolean {
  return a.side !== b.side && a.side !== "neutral" && b.side !== "neutral";
}

/** A creature is its own ally. */
export function areAllies(a: Combatant, b: Combatant): boolean {
  return a.side === b.side;
}

export function isAffected(affects: "enemy" | "ally" | "any", actor: Combatant, other: Combatant): boolean {
  return affects === "any" || (affects === "enemy" ? areEnemies(actor, other) : areAllies(actor, other));
}

export function sizeRank(size: Size): number {
  return SIZES.indexOf(size);
}
