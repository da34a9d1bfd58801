import type { Body } from "../board/types.js";
import { standingOf } from "../rules/standing.js";
import type { Combatant } from "../rules/state.js";
import { isInZone, zonesOf, type ActiveZone } from "../rules/zones.js";
import type { Appraisal } from "./appraisal.js";
import { impactValue } from "./effect-value.js";
import { Menace, type Armament } from "./menace.js";
import { SPLASH } from "./weights.js";

/** Only the nearest enemies and allies decide how exposed a place is, which keeps a large fight linear. */
const ENEMIES_WEIGHED = 10;
const ALLIES_WEIGHED = 5;

/** One enemy, with the best that it can do to someone else. */
export interface Threat {
  readonly menace: Menace;
  /** The worth of its best attack on an ally. */
  readonly elsewhere: number;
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

/** What the enemies would really do next, given their reach, speed, line of fire and other targets. */
export class Danger {
  readonly threats: readonly Threat[];
  readonly #appraisal: Appraisal;
  readonly #allies: readonly Combatant[];
  readonly #armaments = new Map<unknown, readonly (Armament | undefined)[]>();
  /** Zones that harm the creature, with what one round inside costs. */
  readonly hazards: readonly (ActiveZone & { readonly harm: number })[];

  constructor(appraisal: Appraisal) {
    const { state, self, weights } = appraisal;
    this.#appraisal = appraisal;
    this.#allies = weights.enemiesChoose ? appraisal.allies.slice(0, ALLIES_WEIGHED) : [];
    this.threats = appraisal.enemies.slice(0, ENEMIES_WEIGHED).map((enemy) => {
      const menace = new Menace(appraisal, enemy);
      let elsewhere = 0;
      for (const ally of weights.enemiesChoose ? appraisal.opponentsOf(enemy) : []) {
        const armament = ally.id === self.id ? undefined : menace.armamentAgainst(ally);
        if (armament) elsewhere = Math.max(elsewhere, appraisal.hurt(ally, menace.damageAt(armament, ally)));
      }
      return { menace, elsewhere };
    });
    this.hazards = zonesOf(state)
      .map((active) => ({
        ...active,
        harm: active.zone.impact ? -impactValue(appraisal, active.bearer, self, active.zone.impact) : 0,
      }))
      .filter(({ harm, bearer, zone }) => harm > 0 && (bearer.id !== self.id || zone.placement));
  }

  armamentsAgainst(stance: Combatant): readonly (Armament | undefined)[] {
    const standing = standingOf(stance);
    let armaments = this.#armaments.get(standing);
    if (!armaments)
      this.#armaments.set(standing, (armaments = this.threats.map(({ menace }) => menace.armamentAgainst(stance))));
    return armaments;
  }

  exposureAt(stance: Combatant, body: Body): Exposure {
    const appraisal = this.#appraisal;
    const { board, state, self } = appraisal;
    const armaments = this.armamentsAgainst(stance);
    const damage: number[] = [];
    const drawn: number[] = [];
    for (let index = 0; index < this.threats.length; index++) {
      const { menace, elsewhere } = this.threats[index]!;
      const armament = armaments[index];
      const dealt = armament ? menace.damageAt(armament, body) : 0;
      const worth = appraisal.hurt(self, dealt);
      // An enemy leans to its better target without being sure to take it.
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
    for (const hazard of this.hazards)
      if (isInZone(state, hazard, { ...self, position: body.position })) zones -= hazard.harm;
    return { damage, drawn, zones };
  }
}
