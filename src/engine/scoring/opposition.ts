import { boardOf, type Board } from "../board/board.js";
import { entryIn } from "../maps.js";
import type { Action } from "../model/action.js";
import { canPay } from "../rules/economy/budget.js";
import { areEnemies, combatantOf, isInPlay } from "../rules/creature/creature.js";
import { speedHere } from "../rules/movement/travel.js";
import type { Combatant, SimulationState } from "../model/state.js";
import { arsenalOf, rangeOf } from "./estimate/arsenal.js";
import { matchupOf, typicalDamage } from "./estimate/matchup.js";
import { unaffected, onItsFeet } from "./estimate/what-if.js";
import {
  CAUGHT,
  LEGENDARY_USE,
  LOWER_SLOT,
  MIN_THREAT,
  OPPONENTS_SAMPLED,
  PULL,
  SIZES_PER_WIDTH,
  SPECIALS_SAMPLED,
  SPREAD_ROUNDS,
  type Weights,
} from "./weights.js";

/** A limited action that a creature can pay for, now or after a recharge. */
export interface Special {
  readonly action: Action;
  /** Feet. */
  readonly range: number;
  /** Opponents that it is likely to catch. */
  readonly catches: number;
  /** Of the rounds to come, those in which it can be used. */
  readonly share: number;
}

function recharges({ profile }: Combatant, { spends = [] }: Action): boolean {
  return spends.every(({ resource }) => profile.resources[resource]?.rechargeOn);
}

/** Counting the recharges to be expected, and the other slots that cast the same spell. */
function usesLeft(creature: Combatant, { spends = [], spellLevel = 0 }: Action): number {
  let uses = Infinity;
  for (const { resource, amount } of spends) {
    const { kind, rechargeOn = 7 } = creature.profile.resources[resource] ?? {};
    let left = (creature.resources[resource] ?? 0) / amount + ((7 - rechargeOn) / 6) * (SPREAD_ROUNDS - 1);
    if (kind === "slot" && spellLevel > 1) left += (creature.resources[`spell${spellLevel - 1}`] ?? 0) * LOWER_SLOT;
    uses = Math.min(uses, left);
  }
  return uses;
}

/** Who can hurt whom, and by how much damage a round. It says nothing of what that is worth to anyone. */
export class Opposition {
  readonly board: Board;
  readonly #opponents = new Map<string, readonly Combatant[]>();
  readonly #threats = new Map<string, number>();
  readonly #specials = new Map<string, readonly Special[]>();
  readonly #incoming = new Map<string, number>();
  readonly #attention = new Map<string, number>();

  constructor(
    readonly state: SimulationState,
    readonly weights: Weights,
  ) {
    this.board = boardOf(state.board);
  }

  /** The nearest few. */
  opponentsOf(creature: Combatant): readonly Combatant[] {
    return entryIn(this.#opponents, creature.id, () => this.nearest(creature, areEnemies).slice(0, OPPONENTS_SAMPLED));
  }

  /** Its strongest limited actions. */
  specialsOf(creature: Combatant): readonly Special[] {
    return entryIn(this.#specials, creature.id, () =>
      arsenalOf(creature)
        .limited.filter(
          (action) => canPay(creature, action.spends) || (this.weights.recharging > 0 && recharges(creature, action)),
        )
        .filter((action, index, all) => all.findIndex((other) => other.id === action.id) === index)
        .slice(0, SPECIALS_SAMPLED)
        .map((action) => ({
          action,
          range: rangeOf(action),
          catches: this.estimateTargetsInArea(creature, action),
          share: Math.min(1, usesLeft(creature, action) / SPREAD_ROUNDS),
        })),
    );
  }

  /** How many opponents an action is likely to catch, before it is placed: those near its maker's nearest one. */
  estimateTargetsInArea(maker: Combatant, { targeting }: Action): number {
    if (targeting.type === "creatures")
      return targeting.repeats ? 1 : Math.min(targeting.count, this.opponentsOf(maker).length);
    if (targeting.type !== "area") return 1;
    const { shape, size } = targeting.area;
    const across = size / SIZES_PER_WIDTH[shape];
    const [nearest, ...others] = this.opponentsOf(maker);
    return others.reduce(
      (count, other) => count + (nearest && this.board.distance(nearest, other) <= across ? CAUGHT.near : CAUGHT.far),
      1,
    );
  }

  /** Damage a round to opponents like `target`, with limited actions spread over the rounds to come. */
  estimateDamagePotential(attacker: Combatant, target: Combatant, meleeToo = true): number {
    const { melee, ranged, legendary } = matchupOf(this.state, attacker, target);
    const staple = Math.max(meleeToo ? melee.damage : 0, ranged.damage);
    let gain = 0;
    for (const { action, catches, share } of this.specialsOf(attacker))
      gain = Math.max(gain, (typicalDamage(this.state, attacker, target, action) * catches - staple) * share);
    return staple + gain + (meleeToo ? legendary * LEGENDARY_USE : 0);
  }

  /** Its damage per round once its present effects have worn off. */
  threatOf(creature: Combatant): number {
    return entryIn(this.#threats, creature.id, () => {
      const [attacker, opponents] = [unaffected(creature), this.opponentsOf(creature)];
      const total = opponents.reduce(
        (sum, opponent) => sum + this.estimateDamagePotential(attacker, unaffected(opponent)),
        0,
      );
      return Math.max(MIN_THREAT, total / (opponents.length || 1));
    });
  }

  /** Feet that it can move in its next turn, after standing up. */
  strideOf(creature: Combatant): number {
    const upright = onItsFeet(creature);
    return speedHere(this.state, upright) * (upright === creature ? 1 : 0.5);
  }

  /** Whether it could attack the other in its next turn, as the crow flies. */
  canEngage(attacker: Combatant, target: Combatant): boolean {
    const { melee, ranged } = matchupOf(this.state, attacker, target);
    let range = Math.max(melee.range, ranged.range);
    for (const special of this.specialsOf(attacker)) range = Math.max(range, special.range);
    return this.board.distance(attacker, target) <= this.strideOf(attacker) + range;
  }

  /** The share of an attacker's blows that are expected to fall on one of its opponents. */
  attention(attacker: Combatant, target: Combatant): number {
    return entryIn(this.#attention, `${attacker.id}|${target.id}`, () =>
      this.#shareOfBlows(combatantOf(this.state, attacker.id), combatantOf(this.state, target.id)),
    );
  }

  #shareOfBlows(attacker: Combatant, target: Combatant): number {
    const pull = (other: Combatant): number =>
      !this.canEngage(attacker, other)
        ? PULL.beyond
        : this.board.distance(attacker, other) <= this.state.board.cellFeet
          ? PULL.adjacent
          : PULL.inRange;
    const rivals = this.opponentsOf(attacker).filter((other) => other.id !== target.id);
    return (
      pull(target) /
      Math.max(
        1,
        rivals.reduce((sum, other) => sum + pull(other), pull(target)),
      )
    );
  }

  /** Damage a round that a creature can expect to take. */
  calculateIncomingDPR(creature: Combatant): number {
    return entryIn(this.#incoming, creature.id, () => {
      const target = combatantOf(this.state, creature.id);
      return this.opponentsOf(target).reduce(
        (sum, opponent) => sum + this.attention(opponent, target) * this.estimateDamagePotential(opponent, target),
        0,
      );
    });
  }

  protected nearest(creature: Combatant, related: typeof areEnemies): Combatant[] {
    return this.state.combatants
      .filter((other) => other.id !== creature.id && isInPlay(other) && related(creature, other))
      .map((other) => ({ other, distance: this.board.distance(creature, other) }))
      .sort((a, b) => a.distance - b.distance)
      .map(({ other }) => other);
  }
}
