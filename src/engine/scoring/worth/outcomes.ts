/** What each kind of outcome is worth, how it enters a plan, and the most that it can add to one. */
import type { AreaPlacement } from "../../board/types.js";
import { constant, mix } from "../../dice/distribution.js";
import { averageOf } from "../../dice/odds.js";
import type { Impact } from "../../model/ability.js";
import type { Effect } from "../../model/effect.js";
import { imposes, type OfKind, saveIn } from "../../model/parts.js";
import type { Combatant } from "../../model/state.js";
import { areAllies, isBloodied, isInPlay } from "../../rules/creature/creature.js";
import { ADJACENT } from "../../rules/creature/nearness.js";
import type { Outcome } from "../../rules/mechanics/outcome.js";
import { chanceToDispel } from "../../rules/mechanics/outcomes/dispel.js";
import { placed } from "../../rules/mechanics/outcomes/effect.js";
import { canBeHealed, effectOn } from "../../rules/odds/impacts.js";
import type { Reached } from "../../rules/odds/nodes.js";
import { Appraisal } from "../appraisal.js";
import { curesOf } from "../estimate/arsenal.js";
import { bearerValue, effectValue, remainingValue } from "../estimate/effect-value.js";
import { mostOfLanding, valueOfLanding } from "../estimate/landing.js";
import { matchupOf, typicalDamage } from "../estimate/matchup.js";
import { accumulate, NOTHING, scoreOutcome, stakeIn, untouched } from "../outcome/creature-outcome.js";
import { type OpenOutcome, pastResistance, ProjectionBuilder } from "../outcome/projection-builder.js";
import { totalOf } from "../terms.js";
import { DRAIN_TELLS, HINDRANCE, LATER } from "../weights.js";
import { regenerationOf } from "./modifiers.js";
import { grantedAttackValue, reelingValue } from "./helping-others.js";
import { summoningValue } from "../estimate/reinforcements.js";
import { formValue, transformed } from "../estimate/forms.js";
import { canReact } from "../../rules/creature/effective-stats.js";
import { slumbersOf } from "../../rules/mechanics/outcomes/wake.js";
import { damageByHelp } from "../estimate/assistance.js";
import { wearinessAt } from "../../rules/mechanics/outcomes/exhaust.js";

/** An outcome that falls on one creature. */
export interface Stakes {
  readonly appraisal: Appraisal;
  readonly source: Combatant;
  readonly target: Combatant;
  readonly impact: Impact;
  /** The damage of one type, or of `ALL`, that the same use is expected to deal to the target. */
  dealt(type: string): number;
}

export interface PlannedStakes extends Stakes {
  readonly chance: number;
  readonly builder: ProjectionBuilder;
  /** What the plan has done to the target. */
  readonly open: OpenOutcome;
  readonly placement?: AreaPlacement;
}

export interface BoundStakes extends Stakes {
  readonly chance: number;
  /** Turns a worth to the target's side into a plan's score. */
  readonly weight: number;
  /** The most that another action of the source can add. */
  mostOf(key: string): number;
}

interface Worth<Kind> {
  /** Hit points to the target's side, if it happens. */
  value(outcome: Kind, stakes: Stakes): number;
  /** By default, the value times the chance counts for the target's side. */
  plan?(outcome: Kind, stakes: PlannedStakes): void;
  /** Needed wherever `plan` is given. */
  most?(outcome: Kind, stakes: BoundStakes): number;
}

type Row<Kind> = Pick<Worth<Kind>, "value"> | Required<Worth<Kind>> | null;

function endingAll(
  effects: (outcome: never, target: Combatant) => readonly (readonly [Effect, number])[],
): Required<Worth<never>> {
  const worths = (outcome: never, { appraisal, target }: Stakes): number[] =>
    effects(outcome, target).map(([effect, chance]) => chance && -chance * remainingValue(appraisal, target, effect));
  const value = (outcome: never, stakes: Stakes): number =>
    worths(outcome, stakes).reduce((sum, worth) => sum + worth, 0);
  return {
    value,
    plan: (outcome, stakes) => (stakes.open.relief += stakes.chance * value(outcome, stakes)),
    most: (outcome, stakes) =>
      worths(outcome, stakes).reduce((sum, worth) => sum + Math.max(0, stakes.weight * worth), 0),
  };
}

/** `least` is the damage that it counts as against a creature that is already down. */
function dropping(least: number): Required<Worth<unknown>> {
  const poolOf = ({ hp, temporaryHp }: Combatant): number => Math.max(least, hp + temporaryHp);
  return {
    value: (_, { appraisal, target }) => -appraisal.hurt(target, target.hp),
    plan(_, { open, impact, chance: lands }) {
      const chance = lands * (saveIn(impact) ? pastResistance(open.creature) : 1);
      open.damage = accumulate(
        open.damage,
        mix([
          [chance, constant(poolOf(open.creature))],
          [1 - chance, NOTHING],
        ]),
      );
      open.slain = 1 - (1 - open.slain) * (1 - chance);
    },
    most: (_, { appraisal, target, chance }) =>
      Math.max(0, stakeIn(appraisal, target) * chance * (target.hp + target.temporaryHp) * appraisal.worthOf(target)) +
      (target.hp === 0 ? least * Math.max(0, chance * appraisal.weights.fallen) : 0),
  };
}

/** A lowered maximum matters only to a creature that would have got those HP back. */
function canRecover({ state }: Appraisal, creature: Combatant): boolean {
  const heals = (other: Combatant): boolean =>
    areAllies(other, creature) && isInPlay(other) && curesOf(other).length > 0;
  return canBeHealed(creature) && (regenerationOf(creature) > 0 || state.combatants.some(heals));
}

/** The share of a turn's damage that a creature loses by being this much farther from where it fights best. */
function displacement({ appraisal, source, target }: Stakes, feet: number): number {
  const { melee, ranged } = matchupOf(appraisal.state, target, source);
  const best = Math.max(melee.damage, ranged.damage);
  if (target.id === source.id || best === 0) return 0;
  const strides = Math.min(1, Math.abs(feet) / Math.max(ADJACENT, appraisal.strideOf(target)));
  const lost = HINDRANCE.displaced * strides * Math.max(0, (Math.sign(feet) * (melee.damage - ranged.damage)) / best);
  return -lost * appraisal.threatOf(target) * appraisal.worthOfOpponents(target);
}

const WORTH: { readonly [Kind in Outcome["kind"]]: Row<OfKind<Outcome, Kind>> } = {
  // On a creature's own turn there is no event to alter. planning/reactions values the alterations.
  alter: null,
  // Its impact is valued by itself.
  branch: null,
  cure: endingAll(({ conditions }: OfKind<Outcome, "cure">, { effects }) =>
    effects.map((effect) => [effect, Number(conditions.some((condition) => imposes(effect, condition)))]),
  ),
  // The exact distribution of all the damage is valued as one.
  damage: null,
  dispel: endingAll((outcome: OfKind<Outcome, "dispel">, { effects }) =>
    effects.map((effect) => [effect, chanceToDispel(outcome, effect)]),
  ),
  distract: {
    value: (_, { appraisal, source, target }) => -appraisal.hurt(target, damageByHelp(appraisal, source, target)),
  },
  drain: {
    value: ({ type }, stakes) => {
      const { appraisal, target } = stakes;
      return canRecover(appraisal, target) ? -DRAIN_TELLS * appraisal.hurt(target, stakes.dealt(type)) : 0;
    },
  },
  drop: dropping(0),
  effect: {
    value: ({ effect }, { appraisal, target, source }) => bearerValue(appraisal, target, effect, source),
    plan: ({ effect }, { builder, open, impact, chance, placement }) =>
      builder.addEffect(open, placed(effect, placement), chance, saveIn(impact) !== undefined),
    most({ effect: given }, { appraisal, target, source, chance, weight }) {
      const effect = effectOn(target, given);
      return effect ? Math.max(0, weight * chance * effectValue(appraisal, target, effect, source)) : 0;
    },
  },
  // Each level brings the worse ones nearer, so all count as those of 2024 do.
  exhaust: {
    value: (_, { appraisal, target, source }) =>
      target.profile.tireless ? 0 : bearerValue(appraisal, target, { ...wearinessAt(0, "2024"), ends: [] }, source),
  },
  gmTask: {
    value({ gearPenalty = 0 }, { appraisal, target }) {
      const hasGear = target.profile.character || target.profile.creatureType === "humanoid";
      return hasGear ? -gearPenalty * LATER.turnsPerAc * appraisal.hurt(target, appraisal.futureOf(target)) : 0;
    },
  },
  grantAttack: { value: (grant, { appraisal, target }) => grantedAttackValue(appraisal, target, grant) },
  heal: {
    value: ({ formula }, { appraisal, target }) =>
      appraisal.hurt(target, Math.min(averageOf(formula), target.maxHp - target.hp)),
    // As with damage, a plan takes the exact distribution.
    plan: () => undefined,
    most: () => 0,
  },
  kill: dropping(1),
  leech: {
    value: ({ type, factor = 1 }, stakes) =>
      -stakes.appraisal.hurt(
        stakes.source,
        Math.min(factor * stakes.dealt(type), stakes.source.maxHp - stakes.source.hp),
      ),
    // Temporary HP are weighed like healing.
    plan: ({ type, factor = 1 }, stakes) => (stakes.builder.leeched += factor * stakes.dealt(type)),
    most: ({ factor = 1 }, stakes) => stakes.appraisal.worthOf(stakes.source) * factor * stakes.dealt("ALL"),
  },
  lift: endingAll(({ id }: OfKind<Outcome, "lift">, { effects }) =>
    effects.map((effect) => [effect, Number(effect.id === id)]),
  ),
  push: {
    value: ({ feet }, stakes) => displacement(stakes, feet),
    // Only a plan knows from where it pushes.
    plan({ feet }, stakes) {
      const { appraisal, source, target, open, chance } = stakes;
      open.relief += chance * (displacement(stakes, feet) + valueOfLanding(appraisal, target, source, feet));
    },
    most({ feet }, stakes) {
      const { appraisal, target, chance, weight } = stakes;
      return (
        chance *
        (Math.max(0, weight * displacement(stakes, feet)) + Math.abs(weight) * mostOfLanding(appraisal, target))
      );
    },
  },
  recoil: {
    value: (_, stakes) => {
      const { appraisal, target } = stakes;
      const share = canReact(target, appraisal.state.rules)
        ? HINDRANCE.noReaction + displacement(stakes, appraisal.strideOf(target))
        : 0;
      return -share * appraisal.threatOf(target) * appraisal.worthOfOpponents(target);
    },
  },
  reel: { value: ({ feet }, { appraisal, target }) => reelingValue(appraisal, target, feet) },
  release: {
    value: ({ id }, { appraisal, target }) =>
      appraisal.state.combatants
        .flatMap((bearer) => bearer.effects.map((effect) => ({ bearer, effect })))
        .filter(({ effect }) => effect.id === id && effect.sourceId === target.id)
        .reduce(
          (sum, { bearer, effect }) =>
            sum - (areAllies(bearer, target) ? 1 : -1) * remainingValue(appraisal, bearer, effect),
          0,
        ),
  },
  // Flight costs a healthy creature more turns than it saves.
  retreat: {
    value: (_, { appraisal, target }) =>
      isBloodied(target) ? appraisal.hurt(target, appraisal.calculateIncomingDPR(target)) : 0,
  },
  // A plan ends with it, and the rest of the turn is planned from where it stops.
  rush: null,
  // A second body brings a second turn.
  split: { value: (_, { appraisal, target }) => appraisal.threatOf(target) * appraisal.worthOfOpponents(target) },
  // A plan counts a creature at 0 HP as out of the fight, whether or not it is dying.
  stabilise: null,
  summon: { value: (summoning, { appraisal, target }) => summoningValue(appraisal, target, summoning) },
  // Its rows are valued by themselves.
  table: null,
  temporaryHp: {
    value: ({ formula }, { appraisal, target }) =>
      appraisal.hurt(target, Math.max(0, averageOf(formula) - target.temporaryHp)),
    plan: ({ formula }, { open, chance }) =>
      (open.temporaryHp = Math.max(open.temporaryHp, chance * averageOf(formula))),
    most: ({ formula }, { appraisal, target }) =>
      Math.max(0, totalOf(scoreOutcome(appraisal, { ...untouched(target), temporaryHp: averageOf(formula) }).terms)),
  },
  transform: {
    value: (transformation, { appraisal, target }) => formValue(appraisal, target, transformation),
    plan(transformation, { appraisal, builder, open, target, chance }) {
      const isOwn = target.id === builder.self.id;
      open.relief += chance * formValue(appraisal, isOwn ? builder.self : target, transformation);
      if (isOwn && chance === 1) builder.self = transformed(builder.self, transformation);
    },
    most: (transformation, { appraisal, target, weight }) =>
      Math.max(0, weight * formValue(appraisal, target, transformation)),
  },
  use: {
    value({ key }, { appraisal, source, target }) {
      const action = source.profile.actions.find((each) => each.key === key);
      return action && target.id !== source.id
        ? -appraisal.hurt(target, typicalDamage(appraisal.state, source, target, action))
        : 0;
    },
    plan: ({ key }, { builder, target, chance }) => builder.sequels.push({ key, target, chance }),
    most: ({ key }, stakes) => Math.max(0, stakes.mostOf(key)),
  },
  wake: endingAll((_: unknown, target) => slumbersOf(target).map((effect) => [effect, 1])),
};

function worthOf(outcome: Outcome): Worth<Outcome> | null {
  return WORTH[outcome.kind];
}

/** What an impact that takes hold does for the target's side, apart from its damage. */
export function valueOfOutcomes(stakes: Stakes): number {
  return stakes.impact.outcomes.reduce((sum, outcome) => sum + (worthOf(outcome)?.value(outcome, stakes) ?? 0), 0);
}

export function planOutcomes(stakes: PlannedStakes): void {
  for (const outcome of stakes.impact.outcomes) {
    const worth = worthOf(outcome);
    if (worth?.plan) worth.plan(outcome, stakes);
    else if (worth) stakes.open.relief += stakes.chance * worth.value(outcome, stakes);
  }
}

export function mostOfOutcomes(stakes: BoundStakes): number {
  let most = 0;
  for (const outcome of stakes.impact.outcomes) {
    const worth = worthOf(outcome);
    if (worth)
      most +=
        worth.most?.(outcome, stakes) ?? Math.max(0, stakes.weight * stakes.chance * worth.value(outcome, stakes));
  }
  return most;
}

/** Divides the expected damage of a use among its types, as their dice do. */
export function damageByType(reached: readonly Reached[], expected: number): Stakes["dealt"] {
  const sumOf = (type: string): number =>
    reached.reduce(
      (sum, { node, chance }) =>
        node.damage.reduce(
          (more, part) => more + (type === "ALL" || part.type === type ? chance * averageOf(part.formula) : 0),
          sum,
        ),
      0,
    );
  return (type) => expected && (expected * sumOf(type)) / (sumOf("ALL") || 1);
}
