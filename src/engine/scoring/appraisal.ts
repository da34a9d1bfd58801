import { entryIn } from "../maps.js";
import { areAllies, areEnemies, isInPlay } from "../rules/creature/creature.js";
import type { Combatant, SimulationState } from "../model/state.js";
import { precedenceOf } from "./estimate/precedence.js";
import { Opposition } from "./opposition.js";
import { CAUTION_PER_ROUND, HORIZON, IMPATIENT_ROUND, MAX_SIDE_WORTH, type Weights } from "./weights.js";

/** Near `damage` while it is small, and never above `hp`. Unlike a plain cap, more damage is always worse. */
function softCap(damage: number, hp: number): number {
  return damage === 0 ? 0 : (damage * hp) / Math.sqrt(damage * damage + hp * hp);
}

/** How one creature sizes up the fight before it decides: what HP are worth, and how long it will last. */
export class Appraisal extends Opposition {
  /** In play, and nearest first. */
  readonly enemies: readonly Combatant[];
  /** In play, nearest first, without the creature itself. */
  readonly allies: readonly Combatant[];
  /** Rounds that the fight is expected to last. */
  readonly horizon: number;
  /** The share of any danger that still counts. It fades in a long fight, so that fights end. */
  readonly caution: number;
  /** From 1 in the first round to 0: how far it still waits for the enemy to come. */
  readonly patience: number;
  /** What the damage of one of its own turns is worth. */
  readonly turnValue: number;
  /** Hit points that count on top of each enemy's, for the blow that is partly wasted on its last ones. */
  readonly overkill: number;
  readonly #ownWorth?: number;
  readonly #precedence: ReadonlyMap<string, number>;
  readonly #sideWorths = new Map<string, number>();
  readonly #notes = new Map<object, unknown>();

  constructor(
    state: SimulationState,
    readonly self: Combatant,
    weights: Weights,
    /** The fight as it is, where `state` is only believed. It keeps a plan legal, and adds nothing to its worth. */
    readonly truth = state,
  ) {
    super(state, weights);
    this.caution = CAUTION_PER_ROUND ** Math.max(0, state.round - IMPATIENT_ROUND);
    this.patience = Math.max(0, 1 - (state.round - 1) / (IMPATIENT_ROUND - 1));
    this.enemies = this.nearest(self, areEnemies);
    this.allies = this.nearest(self, areAllies);
    const own = [self, ...this.allies];
    const strengthOf = (side: readonly Combatant[]) => side.reduce((sum, each) => sum + this.threatOf(each), 0);
    const rounds = (attackers: readonly Combatant[], defenders: readonly Combatant[]) =>
      defenders.reduce((hp, each) => hp + each.hp + each.temporaryHp, 0) / strengthOf(attackers);
    this.overkill = (weights.overkill * strengthOf(own)) / own.length;
    const shorter = this.enemies.length === 0 ? 0 : Math.min(rounds(own, this.enemies), rounds(this.enemies, own));
    this.horizon = Math.min(HORIZON.max, Math.max(HORIZON.min, shorter * weights.horizonFactor));
    const sides = weights.precedence > 0 && isInPlay(self) ? [own, this.enemies] : [];
    this.#precedence = new Map(sides.flatMap((side) => precedenceOf(this, side)));
    this.#ownWorth = this.worthOf(self);
    this.turnValue = this.threatOf(self) * this.worthOfOpponents(self);
  }

  /** A store that lasts for this decision, made on first use. `make` is also its key. */
  notes<Store>(make: (appraisal: Appraisal) => Store): Store {
    return (this.#notes.get(make) ?? this.#notes.set(make, make(this)).get(make)) as Store;
  }

  /** The damage that it would deal in the rest of the fight, with more of its side's put down to it if it is to fall first. */
  futureOf(creature: Combatant): number {
    const lead = (this.#precedence.get(creature.id) ?? 1) - 1;
    return this.threatOf(creature) * this.horizon * (1 + this.weights.precedence * lead);
  }

  /** One of its hit points: itself, and its share of the creature's future. */
  worthOf(creature: Combatant): number {
    if (creature === this.self && this.#ownWorth !== undefined) return this.#ownWorth;
    return 1 + (this.weights.futureWorth * this.futureOf(creature)) / Math.max(1, creature.hp + creature.temporaryHp);
  }

  /** What it means for a creature to take this much damage on average. */
  hurt(creature: Combatant, damage: number): number {
    return (
      this.worthOf(creature) *
      (this.weights.hpCap ? softCap(damage, Math.max(1, creature.hp + creature.temporaryHp)) : damage)
    );
  }

  /** One hit point among the creature's opponents. */
  worthOfOpponents(creature: Combatant): number {
    return entryIn(this.#sideWorths, creature.side, () => {
      const opponents = this.state.combatants.filter((other) => areEnemies(creature, other) && isInPlay(other));
      const hp = opponents.reduce((sum, each) => sum + each.hp + each.temporaryHp, 0);
      const future = opponents.reduce((sum, each) => sum + this.futureOf(each), 0) / Math.max(1, hp);
      return Math.min(MAX_SIDE_WORTH, 1 + this.weights.futureWorth * future);
    });
  }
}
