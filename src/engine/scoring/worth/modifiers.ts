/**
 * How each kind of modifier is valued. An effect is worth the difference that it makes to a typical round, and working
 * that out again is most of what a decision costs, so each kind says which blows it can change.
 */
import { averageOf } from "../../dice/odds.js";
import { byKind, healingIn, ofKind } from "../../model/parts.js";
import type { Combatant } from "../../model/state.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Modifier } from "../../rules/mechanics/modifier.js";
import type { AutomaticAbility } from "../../rules/mechanics/modifiers/ability.js";
import { Appraisal } from "../appraisal.js";
import { impactValue, zoneValue } from "../estimate/effect-value.js";
import { areAllies } from "../../rules/creature/creature.js";
import { CHOKING, TURNCOAT } from "../weights.js";
import { breathes } from "../../rules/procedure/breath.js";
import { auraValue } from "./helping-others.js";

interface Bearing {
  /** The blows that the bearer deals, and those that it takes. */
  readonly dealt?: boolean;
  readonly taken?: boolean;
  /** What it does for the bearer's side in each of its turns, beyond those blows. */
  readonly perTurn?: (appraisal: Appraisal, bearer: Combatant, source: Combatant) => number;
}

const BOTH: Bearing = { dealt: true, taken: true };
const TAKEN: Bearing = { taken: true };
const DEALT: Bearing = { dealt: true };

export const bearingOf = byKind<Modifier, [], Bearing>({
  ability: ({ when: { event, whose = "self", if: wanted }, targets, impacts }) => ({
    ...BOTH,
    perTurn(appraisal, bearer, source) {
      // The others are weighed where they go off: on a blow, on a drop, or on a death.
      const recurs =
        (whose === "self" || !!ofKind(wanted, "isSource")) && (event === "turn-start" || event === "turn-end");
      if (!recurs || targets === "cause" || targets === "source") return 0;
      if (targets === "self") return impactValue(appraisal, source, bearer, impacts);
      return zoneValue(appraisal, bearer, { kind: "zone", area: targets, affects: "any", events: [], impacts });
    },
  }),
  // What it heals is in the odds of each blow. In a typical round, its immunity has already made that damage nothing.
  absorbs: () => TAKEN,
  ac: () => TAKEN,
  aura: (aura) => ({ ...BOTH, perTurn: (appraisal, bearer) => auraValue(appraisal, bearer, aura) }),
  blocks: () => TAKEN,
  compelled: () => DEALT,
  controlled: () => ({
    perTurn: (appraisal, bearer, source) =>
      (areAllies(bearer, source) ? 1 : -1) * TURNCOAT * appraisal.threatOf(bearer) * appraisal.worthOfOpponents(bearer),
  }),
  damageFactor: () => DEALT,
  damagePenalty: () => DEALT,
  // A typical round has no reactions in it.
  extraReactions: () => ({}),
  feature: ({ feature }) =>
    feature === "no-healing"
      ? { perTurn: (appraisal, bearer) => -appraisal.hurt(bearer, regenerationOf(bearer)) }
      : feature === "suffocating"
        ? { perTurn: (appraisal, bearer) => (breathes(bearer) ? -appraisal.hurt(bearer, CHOKING * bearer.hp) : 0) }
        : BOTH,
  // It changes neither the next blow that it deals nor the next that it takes.
  heads: () => ({}),
  form: () => DEALT,
  immunity: () => TAKEN,
  // It changes no blow.
  leap: () => ({}),
  // Worth nothing: light shows friend and foe alike, and a typical round is bright.
  light: () => ({}),
  passes: () => ({}),
  // `spare-action.ts` weighs a readied attack by who may come, and its enemies do not know of it.
  reaction: () => ({}),
  resistance: () => TAKEN,
  rider: () => DEALT,
  roll: ({ on }) => (on === "attack" ? DEALT : TAKEN),
  sense: () => BOTH,
  // It changes no blow, only whether the bearer gets to strike one.
  speed: () => ({}),
  // Its rules count once they are borne.
  while: () => ({}),
  // `zoneValue` weighs it by who stands inside. Its id may also be what lets an action be used again.
  zone: () => BOTH,
});

/** The HP that a creature's traits and effects give it back in each of its turns. */
export function regenerationOf(creature: Combatant): number {
  return statsOf(creature).abilities.reduce((sum, { ability }) => sum + healingBy(ability), 0);
}

export function healingBy({ targets, impacts }: AutomaticAbility): number {
  return targets === "self" ? impacts.reduce((sum, impact) => sum + averageOf(healingIn(impact) ?? "0"), 0) : 0;
}
