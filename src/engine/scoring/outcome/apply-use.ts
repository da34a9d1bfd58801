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
import { standingOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { hideDc } from "../../rules/targeting/targeting.js";
import type { TargetOdds, TurnBudget } from "../../model/turn.js";
import type { Appraisal } from "../appraisal.js";
import { Draft, type OpenFate } from "./projection-builder.js";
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

function applyManeuvers(appraisal: Appraisal, draft: Draft, { maneuvers = [] }: Action): void {
  const { state, self } = appraisal;
  if (maneuvers.includes("dodge")) draft.stance = withEffect(draft.stance, DODGING, self.id);
  // It wins the turn that would otherwise be spent waiting.
  if (maneuvers.includes("release")) draft.terms.attraction += appraisal.threatOf(self);
  if (maneuvers.includes("stand")) {
    [draft.self, draft.stance] = [onItsFeet(draft.self), onItsFeet(draft.stance)];
  }
  if (maneuvers.includes("hide")) {
    const fate = draft.fateOf(self);
    draft.addEffect(fate, HIDING, chanceOfCheck(self, "stealth", hideDc(state, self)));
    draft.settle(fate);
  }
  const held = maneuvers.includes("escape") ? self.effects.find(({ ends }) => ends.escape !== undefined) : undefined;
  if (held) {
    const fate = draft.fateOf(self);
    const frees = chanceToEscape(self, held, findCombatant(state, held.sourceId) ?? self);
    fate.relief -= STAYS_FREE * frees * remainingValue(appraisal, self, held);
    draft.settle(fate);
  }
}

function applyToSelf(appraisal: Appraisal, draft: Draft, { action, from, targets, placement }: Use, hit: number): void {
  const { state } = appraisal;
  for (const impact of action.impacts) {
    if (impact.on !== "self" && action.targeting.type !== "self") continue;
    if (!applies(impact, { state, self: draft.self, target: targets[0] ?? draft.self, action })) continue;
    // An aura is judged from where it is raised.
    const aura = impact.effects?.some(({ zone }) => zone?.area.shape === "emanation");
    const fate = draft.fateOf(draft.self);
    if (aura) fate.creature = moved(fate.creature, from);
    draft.addImpact(fate, impact, hit, placement);
    if (impact.healing && canBeHealed(draft.self))
      fate.healing = accumulate(fate.healing, distributionOf(impact.healing));
    const damage = Math.round(hit * averageDamage(state, draft.self, draft.self, impact));
    if (damage > 0) fate.damage = accumulate(fate.damage, constant(damage));
    draft.settle(fate);
    for (const effect of hit === 1 ? (impact.effects ?? []) : [])
      draft.self = withEffect(draft.self, effect, draft.self.id);
  }
}

/** What the target's own traits do about being hit: burn the attacker, or fail to regenerate. */
function provoke(
  appraisal: Appraisal,
  draft: Draft,
  fate: OpenFate,
  { action, from }: Use,
  resolution: Resolution,
): void {
  const { creature } = fate;
  for (const { trigger } of standingOf(creature).triggers) {
    if (
      trigger.event === "struck" &&
      action.attack &&
      appraisal.board.distance(moved(draft.self, from), creature) <= ADJACENT
    ) {
      draft.terms.danger +=
        appraisal.caution *
        appraisal.weights.danger *
        resolution.hitChance *
        impactValue(appraisal, creature, appraisal.self, trigger.impact);
    }
    const stopping = resolution.impacts.find(({ impact }) =>
      impact.damage?.some(({ type }) => trigger.stoppedBy?.includes(type)),
    );
    if (stopping && trigger.impact.healing && fate.relief === 0)
      fate.relief = -stopping.chance * appraisal.hurt(creature, averageOf(trigger.impact.healing));
  }
}

function applyToTarget(appraisal: Appraisal, draft: Draft, use: Use, target: Combatant): Resolution {
  const { action, from, budget, happens = 1 } = use;
  const self = moved(draft.self, from);
  const resolution = resolveWithin(
    appraisal.state,
    draft,
    action,
    self,
    target.id === self.id ? self : target,
    budget,
    happens,
    use.placement,
  );
  const fate = draft.fateOf(target);
  if (resolution.expectedDamage > 0) fate.damage = accumulate(fate.damage, resolution.damage);
  if (resolution.healing && canBeHealed(target)) fate.healing = accumulate(fate.healing, resolution.healing);
  let leeched = 0;
  for (const { impact, chance } of resolution.impacts) {
    if (impact.on === "self") continue;
    draft.addImpact(fate, impact, chance);
    draft.pay(impact.spends, resolution.hitChance);
    if (impact.oncePerTurn)
      draft.marks = new Map(draft.marks).set(
        impact.oncePerTurn,
        Math.min(1, (draft.marks.get(impact.oncePerTurn) ?? 0) + chance),
      );
    if (impact.leeches) leeched = Math.round(resolution.expectedDamage * (impact.leeches === "ALL" ? 1 : 0.5));
  }
  provoke(appraisal, draft, fate, use, resolution);
  draft.settle(fate);
  if (leeched > 0) {
    const own = draft.fateOf(self);
    own.healing = accumulate(own.healing, constant(leeched));
    draft.settle(own);
  }
  return resolution;
}

/** Attacking or casting ends hiding and the like, whether the creature had it or the plan has only just gained it. */
function reveal(draft: Draft, { attack, spellLevel }: Action): void {
  const ends = ({ ends: { on } }: EffectTemplate) =>
    (attack && on?.includes("attacks")) || (spellLevel !== undefined && on?.includes("casts"));
  if (draft.self.effects.length > 0) draft.self = withoutEffects(draft.self, ends);
  const fate = draft.fates.get(draft.self.id)?.fate;
  if (fate?.effects.some(({ template }) => ends(template)))
    draft.settle({ ...fate, effects: fate.effects.filter(({ template }) => !ends(template)) });
}

/** The projection after one more action. `odds` is filled in for each distinct target, if it is given. */
export function applyUse(appraisal: Appraisal, projection: Projection, use: Use, odds?: TargetOdds[]): Projection {
  const { action, targets } = use;
  const onlyMoves = action.maneuvers?.every((each) => each === "dash" || each === "disengage");
  if (onlyMoves && action.impacts.length === 0 && !action.spends) return projection;
  const draft = new Draft(appraisal, projection);
  const perTarget = action.impacts.some(({ on }) => on !== "self") && action.targeting.type !== "self";
  if (!action.attack) {
    reveal(draft, action);
    applyToSelf(appraisal, draft, use, 1);
  }
  for (const target of perTarget ? targets : []) {
    const resolution = applyToTarget(appraisal, draft, use, target);
    if (action.attack) {
      draft.lastHit = resolution.hitChance;
      reveal(draft, action);
    }
    if (!odds) continue;
    const earlier = odds.findIndex(({ targetId }) => targetId === target.id);
    const { dropChance } = draft.fates.get(target.id)!.verdict;
    odds[earlier < 0 ? odds.length : earlier] = explainTargetResolution(resolution, target, dropChance, odds[earlier]);
  }
  if (action.attack) applyToSelf(appraisal, draft, use, draft.lastHit);
  applyManeuvers(appraisal, draft, action);
  draft.pay(action.spends, use.happens);
  if (action.concentration) {
    draft.terms.cost -= concentrationValue(appraisal, appraisal.self);
    draft.concentrating = action;
  }
  draft.value = totalOf(draft.terms);
  return draft;
}

/** What an action on one target would add to a plan, with its price left out. */
export function calculatePairScore(appraisal: Appraisal, projection: Projection, use: Use, target: Combatant): number {
  const draft = new Draft(appraisal, projection);
  applyToTarget(appraisal, draft, use, target);
  return totalOf(draft.terms) - projection.value;
}
