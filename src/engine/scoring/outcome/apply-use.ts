import type { AreaPlacement, GridPosition } from "../../board/types.js";
import { constant } from "../../dice/distribution.js";
import { averageOf, distributionOf } from "../../dice/odds.js";
import type { Action } from "../../model/action.js";
import { DODGING, HIDING } from "../../rules/economy/basic-actions.js";
import { findCombatant, moved } from "../../rules/creature/creature.js";
import { chanceOfCheck } from "../../rules/odds/checks.js";
import { applies, canBeHealed } from "../../rules/odds/impacts.js";
import type { EffectTemplate } from "../../model/effect.js";
import { ADJACENT } from "../../rules/targeting/requirement.js";
import type { Resolution } from "../../rules/odds/resolution.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { hideDc } from "../../rules/targeting/targeting.js";
import type { TargetOdds, TurnBudget } from "../../model/turn.js";
import type { Appraisal } from "../appraisal.js";
import { ProjectionBuilder, type OpenOutcome } from "./projection-builder.js";
import { explainTargetResolution } from "../explanation.js";
import { chanceToEscape } from "../estimate/duration.js";
import { impactValue, remainingValue } from "../estimate/effect-value.js";
import { accumulate, concentrationValue } from "./creature-outcome.js";
import { averageDamage } from "../estimate/matchup.js";
import { resolveWithin } from "./mixture.js";
import type { Projection } from "./projection.js";
import { onItsFeet, withEffect, withoutEffects } from "../estimate/what-if.js";
import { totalOf } from "../terms.js";
import { STAYS_FREE } from "../weights.js";

/** One action as a plan takes it. */
export interface Use {
  readonly action: Action;
  readonly from: GridPosition;
  readonly targets: readonly Combatant[];
  readonly budget: TurnBudget;
  /** Below 1 for a follow-up that needs a hit. */
  readonly happens?: number;
  readonly placement?: AreaPlacement;
}

function applyManeuvers(appraisal: Appraisal, builder: ProjectionBuilder, { maneuvers = [] }: Action): void {
  const { state, self } = appraisal;
  if (maneuvers.includes("dodge")) builder.stance = withEffect(builder.stance, DODGING, self.id);
  // It wins the turn that would otherwise be spent waiting.
  if (maneuvers.includes("release")) builder.terms.attraction += appraisal.threatOf(self);
  if (maneuvers.includes("stand")) {
    [builder.self, builder.stance] = [onItsFeet(builder.self), onItsFeet(builder.stance)];
  }
  if (maneuvers.includes("hide")) {
    const outcome = builder.outcomeOf(self);
    builder.addEffect(outcome, HIDING, chanceOfCheck(self, "stealth", hideDc(state, self)));
    builder.settle(outcome);
  }
  const held = maneuvers.includes("escape") ? self.effects.find(({ ends }) => ends.escape !== undefined) : undefined;
  if (held) {
    const outcome = builder.outcomeOf(self);
    const frees = chanceToEscape(self, held, findCombatant(state, held.sourceId) ?? self);
    outcome.relief -= STAYS_FREE * frees * remainingValue(appraisal, self, held);
    builder.settle(outcome);
  }
}

function applyToSelf(
  appraisal: Appraisal,
  builder: ProjectionBuilder,
  { action, from, targets, placement }: Use,
  hit: number,
): void {
  const { state } = appraisal;
  for (const impact of action.impacts) {
    if (impact.on !== "self" && action.targeting.type !== "self") continue;
    if (!applies(impact, { state, self: builder.self, target: targets[0] ?? builder.self, action })) continue;
    // An aura is judged from where it is raised.
    const aura = impact.effects?.some(({ zone }) => zone?.area.shape === "emanation");
    const outcome = builder.outcomeOf(builder.self);
    if (aura) outcome.creature = moved(outcome.creature, from);
    builder.addImpact(outcome, impact, hit, placement);
    if (impact.healing && canBeHealed(builder.self))
      outcome.healing = accumulate(outcome.healing, distributionOf(impact.healing));
    const damage = Math.round(hit * averageDamage(state, builder.self, builder.self, impact));
    if (damage > 0) outcome.damage = accumulate(outcome.damage, constant(damage));
    builder.settle(outcome);
    for (const effect of hit === 1 ? (impact.effects ?? []) : [])
      builder.self = withEffect(builder.self, effect, builder.self.id);
  }
}

/** What the target's own traits do about being hit: burn the attacker, or fail to regenerate. */
function provoke(
  appraisal: Appraisal,
  builder: ProjectionBuilder,
  outcome: OpenOutcome,
  { action, from }: Use,
  resolution: Resolution,
): void {
  const { creature } = outcome;
  for (const { trigger } of statsOf(creature).triggers) {
    if (
      trigger.event === "struck" &&
      action.attack &&
      appraisal.board.distance(moved(builder.self, from), creature) <= ADJACENT
    ) {
      builder.terms.danger +=
        appraisal.caution *
        appraisal.weights.danger *
        resolution.hitChance *
        impactValue(appraisal, creature, appraisal.self, trigger.impact);
    }
    const stopping = resolution.impacts.find(({ impact }) =>
      impact.damage?.some(({ type }) => trigger.stoppedBy?.includes(type)),
    );
    if (stopping && trigger.impact.healing && outcome.relief === 0)
      outcome.relief = -stopping.chance * appraisal.hurt(creature, averageOf(trigger.impact.healing));
  }
}

function applyToTarget(appraisal: Appraisal, builder: ProjectionBuilder, use: Use, target: Combatant): Resolution {
  const { action, from, budget, happens = 1 } = use;
  const self = moved(builder.self, from);
  const resolution = resolveWithin(
    appraisal.state,
    builder,
    action,
    self,
    target.id === self.id ? self : target,
    budget,
    happens,
    use.placement,
  );
  const outcome = builder.outcomeOf(target);
  if (resolution.expectedDamage > 0) outcome.damage = accumulate(outcome.damage, resolution.damage);
  if (resolution.healing && canBeHealed(target)) outcome.healing = accumulate(outcome.healing, resolution.healing);
  let leeched = 0;
  for (const { impact, chance } of resolution.impacts) {
    if (impact.on === "self") continue;
    builder.addImpact(outcome, impact, chance);
    builder.pay(impact.spends, resolution.hitChance);
    if (impact.oncePerTurn)
      builder.marks = new Map(builder.marks).set(
        impact.oncePerTurn,
        Math.min(1, (builder.marks.get(impact.oncePerTurn) ?? 0) + chance),
      );
    if (impact.leeches) leeched = Math.round(resolution.expectedDamage * (impact.leeches === "ALL" ? 1 : 0.5));
  }
  provoke(appraisal, builder, outcome, use, resolution);
  builder.settle(outcome);
  if (leeched > 0) {
    const own = builder.outcomeOf(self);
    own.healing = accumulate(own.healing, constant(leeched));
    builder.settle(own);
  }
  return resolution;
}

/** Attacking or casting ends hiding and the like, whether the creature had it or the plan has only just gained it. */
function reveal(builder: ProjectionBuilder, { attack, spellLevel }: Action): void {
  const ends = ({ ends: { on } }: EffectTemplate) =>
    (attack && on?.includes("attacks")) || (spellLevel !== undefined && on?.includes("casts"));
  if (builder.self.effects.length > 0) builder.self = withoutEffects(builder.self, ends);
  const outcome = builder.outcomes.get(builder.self.id)?.outcome;
  if (outcome?.effects.some(({ template }) => ends(template)))
    builder.settle({ ...outcome, effects: outcome.effects.filter(({ template }) => !ends(template)) });
}

/** The projection after one more action. `odds` is filled in for each distinct target, if it is given. */
export function applyUse(appraisal: Appraisal, projection: Projection, use: Use, odds?: TargetOdds[]): Projection {
  const { action, targets } = use;
  const onlyMoves = action.maneuvers?.every((each) => each === "dash" || each === "disengage");
  if (onlyMoves && action.impacts.length === 0 && !action.spends) return projection;
  const builder = new ProjectionBuilder(appraisal, projection);
  const perTarget = action.impacts.some(({ on }) => on !== "self") && action.targeting.type !== "self";
  if (!action.attack) {
    reveal(builder, action);
    applyToSelf(appraisal, builder, use, 1);
  }
  for (const target of perTarget ? targets : []) {
    const resolution = applyToTarget(appraisal, builder, use, target);
    if (action.attack) {
      builder.lastHit = resolution.hitChance;
      reveal(builder, action);
    }
    if (!odds) continue;
    const earlier = odds.findIndex(({ targetId }) => targetId === target.id);
    const { dropChance } = builder.outcomes.get(target.id)!.score;
    odds[earlier < 0 ? odds.length : earlier] = explainTargetResolution(resolution, target, dropChance, odds[earlier]);
  }
  if (action.attack) applyToSelf(appraisal, builder, use, builder.lastHit);
  applyManeuvers(appraisal, builder, action);
  builder.pay(action.spends, use.happens);
  if (action.concentration) {
    builder.terms.cost -= concentrationValue(appraisal, appraisal.self);
    builder.concentrating = action;
  }
  builder.value = totalOf(builder.terms);
  return builder;
}

/** What an action on one target would add to a plan, with its price left out. */
export function calculatePairScore(appraisal: Appraisal, projection: Projection, use: Use, target: Combatant): number {
  const builder = new ProjectionBuilder(appraisal, projection);
  applyToTarget(appraisal, builder, use, target);
  return totalOf(builder.terms) - projection.value;
}
