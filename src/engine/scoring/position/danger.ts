import type { Body } from "../../board/types.js";
import { moved } from "../../rules/creature/creature.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { isBuried } from "../../rules/movement/footing.js";
import { isInZone, zonesOf, type ActiveZone } from "../../rules/perception/zones.js";
import type { Appraisal } from "../appraisal.js";
import { impactValue } from "../estimate/effect-value.js";
import { EnemyReach, type Armament } from "../estimate/enemy-reach.js";
import { ALLIES_WEIGHED, ENEMIES_WEIGHED, PRESSING, SPLASH } from "../weights.js";

/** One enemy, with what it can do to others. */
export interface Threat {
  readonly enemyReach: EnemyReach;
  /** The worth of its attack on each ally, added up, and the largest of them. */
  readonly elsewhere: number;
  readonly mostElsewhere: number;
}

/** What the enemies are expected to do about a creature in one place. The lists follow `Danger.threats`. */
export interface Exposure {
  /** Damage that each is expected to deal to it. */
  readonly damage: readonly number[];
  /** The worth of the attacks on allies that each gives up for it. */
  readonly drawn: readonly number[];
  /** The worth of the zones that it would stand in; never positive. */
  readonly zones: number;
}

/** The chance that two points of damage come from different creatures: 0 for one alone, and little for a boss with minions. */
function spreadOf(strengths: readonly number[], total: number): number {
  return strengths.reduce((spread, each) => spread - (each / total) ** 2, 1);
}

/** What the enemies would really do next, given their reach, speed, line of fire and other targets. */
export class Danger {
  readonly threats: readonly Threat[];
  /** The share of their damage that can already hurt this side. It is 0 in a stand-off. */
  readonly pressure: number;
  /** The share of their damage that comes from those with an area that could hurt the creature. */
  readonly areaShare: number;
  readonly #appraisal: Appraisal;
  readonly #allies: readonly Combatant[];
  /** The share by which the cost of damage grows with each point of it. */
  readonly #singledOut: number;
  readonly #armaments = new Map<unknown, readonly (Armament | undefined)[]>();
  /** Zones that harm the creature, with what one round inside costs. */
  readonly hazards: readonly (ActiveZone & { readonly harm: number })[];

  constructor(appraisal: Appraisal) {
    const { state, self, weights } = appraisal;
    this.#appraisal = appraisal;
    this.#allies = weights.enemiesChoose ? appraisal.allies.slice(0, ALLIES_WEIGHED) : [];
    this.threats = appraisal.enemies.slice(0, ENEMIES_WEIGHED).map((enemy) => {
      const enemyReach = new EnemyReach(appraisal, enemy);
      let [elsewhere, mostElsewhere] = [0, 0];
      for (const ally of weights.enemiesChoose ? appraisal.opponentsOf(enemy) : []) {
        const armament = ally.id === self.id ? undefined : enemyReach.armamentAgainst(ally);
        const worth = armament ? appraisal.hurt(ally, enemyReach.damageAt(armament, ally)) : 0;
        elsewhere += worth;
        mostElsewhere = Math.max(mostElsewhere, worth);
      }
      return { enemyReach, elsewhere, mostElsewhere };
    });
    const strengths = this.threats.map(({ enemyReach }) => appraisal.threatOf(enemyReach.enemy));
    const strength = strengths.reduce((sum, each) => sum + each, 0);
    const armaments = this.armamentsAgainst(self);
    this.pressure = strength === 0 ? 1 : this.#pressingDamage(strengths, armaments) / strength;
    this.areaShare = strengths.reduce(
      (sum, each, index) => sum + (armaments[index]?.special?.across ? each / strength : 0),
      0,
    );
    const company = 1 - 1 / (1 + appraisal.allies.length);
    this.#singledOut = strength === 0 ? 0 : (weights.singledOut * spreadOf(strengths, strength) * company) / strength;
    this.hazards = zonesOf(state)
      .map((active) => ({
        ...active,
        harm: -impactValue(appraisal, active.bearer, self, active.zone.impacts),
      }))
      .filter(({ harm, bearer, zone }) => harm > 0 && (bearer.id !== self.id || zone.placement));
  }

  /** An enemy that can deal half its damage counts in full, and so does one that is only out of action for now. */
  #pressingDamage(strengths: readonly number[], armaments: readonly (Armament | undefined)[]): number {
    const appraisal = this.#appraisal;
    return this.threats.reduce((sum, { enemyReach, mostElsewhere }, index) => {
      const [armament, threat] = [armaments[index], strengths[index]!];
      if (!armament) return sum + threat;
      const onAllies = mostElsewhere / appraisal.worthOfOpponents(enemyReach.enemy);
      return sum + Math.min(threat, PRESSING * Math.max(onAllies, enemyReach.damageAt(armament, appraisal.self)));
    }, 0);
  }

  /**
   * What it means for the creature to take this much damage. Blows that several enemies join in on one creature cost
   * its side more than the same blows spread out, unless it has no ally to share them with.
   */
  costOf(damage: number): number {
    return this.#appraisal.hurt(this.#appraisal.self, damage) * (1 + this.#singledOut * damage);
  }

  armamentsAgainst(stance: Combatant): readonly (Armament | undefined)[] {
    const stats = statsOf(stance);
    let armaments = this.#armaments.get(stats);
    if (!armaments)
      this.#armaments.set(
        stats,
        (armaments = this.threats.map(({ enemyReach }) => enemyReach.armamentAgainst(stance))),
      );
    return armaments;
  }

  exposureAt(stance: Combatant, body: Body): Exposure {
    const appraisal = this.#appraisal;
    const { board, state, self } = appraisal;
    const armaments = this.armamentsAgainst(stance);
    const buried = body.position.z < 0 && isBuried(state, moved(self, body.position));
    const damage: number[] = [];
    const drawn: number[] = [];
    for (let index = 0; index < this.threats.length; index++) {
      const { enemyReach, elsewhere } = this.threats[index]!;
      const armament = armaments[index];
      const dealt = armament ? enemyReach.damageAt(armament, body, buried) : 0;
      const worth = appraisal.hurt(self, dealt);
      // An enemy picks each target with a chance in proportion to its worth.
      const chosen = dealt === 0 ? 0 : worth / (worth + elsewhere);
      const { special } = armament ?? {};
      let splash = 0;
      if (special && special.across > 0 && dealt >= special.damage) {
        // An area aimed at an ally also catches whoever stands close by.
        for (const ally of this.#allies)
          splash = Math.max(
            splash,
            Math.min(1, SPLASH.peak * (1 - board.distance(ally, body) / (special.across + SPLASH.margin))),
          );
        splash *= special.damage;
      }
      damage.push(chosen * dealt + (1 - chosen) * splash);
      drawn.push(splash > 0 ? 0 : chosen * Math.min(elsewhere, worth));
    }
    let zones = 0;
    for (const hazard of this.hazards) if (isInZone(state, hazard, moved(self, body.position))) zones -= hazard.harm;
    return { damage, drawn, zones };
  }
}
