import type { Body } from "../../board/types.js";
import { canPay } from "../../rules/economy/budget.js";
import { uniform } from "../../rules/creature/creature.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import { canReact, hasFeature, takesTurn, travelMode } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import type { Action } from "../../model/action.js";
import { rangeOf } from "./arsenal.js";
import { controlAreaOf } from "./foresight.js";
import { matchupOf, typicalDamage, type Matchup } from "./matchup.js";
import { travellerOf } from "../../rules/movement/travel.js";
import { Routes } from "../position/routes.js";
import { onItsFeet } from "./what-if.js";
import { THREAT_FADES, THREAT_SHARE } from "../weights.js";
import { type SightShare, sightShareOf } from "./sight-share.js";

/** An enemy's ways to hurt one creature, wherever that creature stands. */
export interface Armament extends Matchup {
  /** Its best limited action: the damage to each creature, how far it carries, and how wide it is. */
  readonly special?: { readonly damage: number; readonly range: number; readonly across: number };
  readonly sight: SightShare | undefined;
}

function specialOf(action: Action, damage: number): Armament["special"] {
  const { shape, size } = action.targeting.type === "area" ? action.targeting.area : { shape: undefined, size: 0 };
  const across =
    shape === "line" || shape === "wall" ? ADJACENT : shape === "cone" ? size / 2 : shape === "cube" ? size : 2 * size;
  return { damage, range: rangeOf(action), across };
}

/** What one enemy can do in its next turn. */
export class EnemyReach {
  readonly enemy: Combatant;
  readonly stride: number;
  readonly #appraisal: Appraisal;
  /** As it will attack: on its feet again. */
  readonly #attacker: Combatant;
  readonly #routes: Routes;
  readonly #flies: boolean;
  /** What it would do to the deciding creature stands for what it would do to any. */
  readonly #control: Armament["special"];
  /** It stands within reach of an ally of the deciding creature. */
  readonly pinned: boolean;

  constructor(appraisal: Appraisal, enemy: Combatant) {
    const { board, state, allies } = appraisal;
    this.enemy = enemy;
    this.#appraisal = appraisal;
    this.#attacker = onItsFeet(enemy);
    this.#flies = travelMode(this.#attacker) === "fly" || state.options.underwater === true;
    const stride = (this.stride = appraisal.strideOf(enemy));
    for (const { cost, maneuvers, movement, targeting, spellLevel, spends } of enemy.profile.actions) {
      if (cost !== "bonus") continue;
      // A caster that spends its spell on the way has little left to strike with.
      const leap = targeting.type === "teleport" && !spellLevel && canPay(enemy, spends) ? targeting.range : 0;
      this.stride = Math.max(this.stride, stride + ((movement ?? maneuvers?.includes("dash")) ? stride : leap));
    }
    // A secret door is no shelter, since the creature gives it away by using it.
    const follower = appraisal.self.usesSecretDoors ? { ...this.#attacker, usesSecretDoors: true } : this.#attacker;
    this.#routes = new Routes(travellerOf(state, follower), [enemy], 1);
    const control = controlAreaOf(appraisal, this.#attacker);
    this.#control = control && control.damage > 0 ? specialOf(control.action, control.damage) : undefined;
    this.pinned = allies.some(
      (ally) =>
        board.distance(ally, enemy) <= ADJACENT && canReact(uniform({ ...ally, reactionUsed: false }), state.rules),
    );
  }

  armamentAgainst(target: Combatant): Armament | undefined {
    const appraisal = this.#appraisal;
    const { state } = appraisal;
    const attacker = this.#attacker;
    if (!takesTurn(attacker, state.rules)) return undefined;
    const { melee, ranged, opportunity, legendary } = matchupOf(state, attacker, target);
    const pack = hasFeature(attacker, "pack-tactics") && appraisal.enemies.length > 1 ? THREAT_SHARE.helped : 1;
    let special = this.#control;
    for (const { action } of appraisal.specialsOf(attacker)) {
      const ready = canPay(attacker, action.spends) ? 1 : appraisal.weights.recharging;
      const damage = ready * typicalDamage(state, attacker, target, action);
      if (damage > (special?.damage ?? 0)) special = specialOf(action, damage);
    }
    const sight = sightShareOf(state, attacker, target, this.stride);
    return {
      melee: { ...melee, damage: melee.damage * pack + legendary },
      ranged,
      opportunity,
      legendary,
      special,
      sight,
    };
  }

  /** The damage that it would deal to a creature standing there, if it chose that creature. Over one that is `buried`, it can only wait. */
  damageAt({ melee, ranged, special, sight }: Armament, body: Body, buried = false): number {
    const { board, weights } = this.#appraisal;
    const { enemy, stride } = this;
    const distance = board.distance(enemy, body);
    let best = 0;
    let walk: number | undefined;
    const height = Math.abs(body.position.z - enemy.position.z);
    if (melee.damage > 0 && (this.#flies || height <= board.cellsWithin(melee.range))) {
      if (distance <= melee.range && board.hasLineOfEffect(enemy, body)) best = melee.damage;
      else if (stride > 0) {
        walk = this.#routes.feetTo(body, (1 + THREAT_FADES) * stride + melee.range);
        const beyond = walk === Infinity ? walk : (Math.max(0, walk - melee.range) - stride) / stride;
        // A little less for each step that it must take, so that of two equal places the farther one wins.
        const share =
          beyond <= 0
            ? 1 - THREAT_SHARE.perStride * (2 + beyond)
            : weights.laterThreat * Math.max(0, 1 - beyond / THREAT_FADES);
        best = melee.damage * share * (this.pinned ? THREAT_SHARE.disengaging : 1);
      }
    }
    if (sight && best > 0) best *= sight(body, "melee");
    if (buried) return best;
    const near = distance <= ADJACENT || this.pinned;
    let shot =
      distance > stride + ranged.longRange
        ? 0
        : ranged.damage * (near || distance > stride + ranged.range ? THREAT_SHARE.hampered : 1);
    if (sight && shot > 0) shot *= sight(body, "ranged");
    if (special && distance <= stride + special.range) shot = Math.max(shot, special.damage);
    if (shot > best && !board.hasLineOfEffect(enemy, body)) {
      walk ??= this.#routes.feetTo(body, (1 + THREAT_FADES) * stride + ADJACENT);
      shot *=
        walk <= stride + 2 * ADJACENT
          ? THREAT_SHARE.roundTheCorner
          : walk <= (1 + THREAT_FADES) * stride + ADJACENT
            ? THREAT_SHARE.outOfSight
            : THREAT_SHARE.farOutOfSight;
    }
    return Math.max(best, shot);
  }
}
