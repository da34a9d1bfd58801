import type { AreaPlacement, GridPosition } from "../../board/types.js";
import { constant, mix } from "../../dice/distribution.js";
import { distributionOf } from "../../dice/odds.js";
import type { Action } from "../../model/action.js";
import { DODGING, HIDING } from "../../rules/economy/basic-actions.js";
import { areEnemies, combatantOf, findCombatant, moved } from "../../rules/creature/creature.js";
import { chanceOfCheck } from "../../rules/odds/checks.js";
import { applies, canBeHealed, impactsOf } from "../../rules/odds/impacts.js";
import type { EffectTemplate } from "../../model/effect.js";
import type { Resolution } from "../../rules/odds/resolution.js";
import { statsOf } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import { hideDc } from "../../rules/targeting/targeting.js";
import type { TargetOdds, TurnBudget } from "../../model/turn.js";
import { appealOf, withFlair } from "../appeal.js";
import type { Appraisal } from "../appraisal.js";
import { ProjectionBuilder, type OpenOutcome } from "./projection-builder.js";
import { explainTargetResolution } from "../explanation.js";
import { impactValue, remainingValue } from "../estimate/effect-value.js";
import { accumulate, concentrationValue, NOTHING } from "./creature-outcome.js";
import { chanceUncountered, sharePastGuard } from "../estimate/foresight.js";
import { averageDamage } from "../estimate/matchup.js";
import { resolveWithin } from "./mixture.js";
import type { Projection } from "./projection.js";
import { onItsFeet, withEffect, withoutEffects } from "../estimate/what-if.js";
import { totalOf } from "../terms.js";
import { STAYS_FREE } from "../weights.js";
import type { Impact } from "../../model/ability.js";
import { effectsIn, ofKind } from "../../model/parts.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { chanceToEscape, holdOn } from "../../rules/mechanics/endings/escape.js";
import { sequelOf } from "../../rules/mechanics/outcomes/use.js";
import { meets } from "../../rules/mechanics/requirement.js";
import { fallsOnOwner, holdsOf, nodesOf, type Reached, reachedOf, rootOf } from "../../rules/odds/nodes.js";
import { healingBy } from "../worth/modifiers.js";
import { damageByType, planOutcomes } from "../worth/outcomes.js";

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
    builder.addEffect(outcome, HIDING, chanceOfCheck(state, self, "stealth", hideDc(state, self)));
    builder.settle(outcome);
  }
  const held = maneuvers.includes("escape") ? holdOn(self) : undefined;
  if (held) {
    const outcome = builder.outcomeOf(self);
    const frees = chanceToEscape(state, self, held, findCombatant(state, held.sourceId) ?? self);
    outcome.relief -= STAYS_FREE * frees * remainingValue(appraisal, self, held);
    builder.settle(outcome);
  }
}

/** Pays for an impact, and notes that it has had its once in the turn. */
function claim(builder: ProjectionBuilder, { impact: { spends, oncePerTurn }, tried, chance }: Reached): void {
  builder.pay(spends, tried);
  if (oncePerTurn)
    builder.marks = new Map(builder.marks).set(
      oncePerTurn,
      Math.min(1, (builder.marks.get(oncePerTurn) ?? 0) + chance),
    );
}

/** What falls on the deciding creature itself. */
function landOnSelf(
  appraisal: Appraisal,
  builder: ProjectionBuilder,
  { from, placement }: Use,
  reached: readonly Reached[],
): void {
  for (const each of reached) {
    const { node, impact, chance } = each;
    const { self } = builder;
    const open = builder.outcomeOf(self);
    const effects = effectsIn(impact);
    // An aura is judged from where it is raised.
    if (effects.some(({ modifiers }) => ofKind(modifiers, "zone")?.area.shape === "emanation"))
      open.creature = moved(open.creature, from);
    const damage = averageDamage([each], statsOf(self));
    planOutcomes({
      appraisal,
      source: self,
      target: open.creature,
      impact,
      dealt: () => damage,
      chance,
      builder,
      open,
      placement,
    });
    if (node.healing && canBeHealed(self))
      open.healing = accumulate(
        open.healing,
        mix([
          [chance, distributionOf(node.healing)],
          [1 - chance, NOTHING],
        ]),
      );
    if (Math.round(damage) > 0) open.damage = accumulate(open.damage, constant(Math.round(damage)));
    builder.settle(open);
    claim(builder, each);
    for (const effect of chance === 1 ? effects : []) builder.self = withEffect(builder.self, effect, self.id);
  }
}

function applyToSelf(appraisal: Appraisal, builder: ProjectionBuilder, use: Use, hit: number): void {
  const { action, targets, happens = 1 } = use;
  const impacts = impactsOf(builder.self, action);
  const isOwn = (impact: Impact): boolean => impact.on === "self" || action.targeting.type === "self";
  if (!impacts.some(isOwn)) return;
  const nodes = nodesOf(impacts);
  const holds = holdsOf(
    nodes,
    { state: appraisal.state, self: builder.self, target: targets[0] ?? builder.self, action },
    { admits: (impact, situation) => (isOwn(impact) || !impacts.includes(impact)) && applies(impact, situation) },
  );
  landOnSelf(appraisal, builder, use, reachedOf(nodes, holds, hit, Math.max(0, happens - hit)));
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
  const { state, weights, caution } = appraisal;
  for (const { ability } of statsOf(creature).abilities) {
    const { when, targets, impacts } = ability;
    const chance =
      when.event === "struck" ? resolution.hitChance : when.event === "missed" ? 1 - resolution.hitChance : 0;
    if (
      chance > 0 &&
      action.attack &&
      targets === "cause" &&
      meets(when.if, { state, self: creature, target: moved(builder.self, from), action })
    ) {
      builder.terms.danger +=
        caution * weights.danger * chance * impactValue(appraisal, creature, appraisal.self, impacts);
    }
    const stoppers = ofKind(when.if, "hurtBy");
    const stopping =
      stoppers?.not &&
      resolution.impacts.find(({ node }) => node.damage.some(({ type }) => stoppers.types.includes(type)));
    if (stopping && outcome.relief === 0)
      outcome.relief = -stopping.chance * appraisal.hurt(creature, healingBy(ability));
  }
}

/** With `exact`, the odds are those that are rolled, whatever the target is expected to do about them. */
function applyToTarget(
  appraisal: Appraisal,
  builder: ProjectionBuilder,
  use: Use,
  target: Combatant,
  exact = false,
): Resolution {
  const { action, from, budget, happens = 1 } = use;
  const self = moved(builder.self, from);
  const aim = target.id === self.id ? self : target;
  let resolution = resolveWithin(appraisal.state, builder, action, self, aim, budget, happens, use.placement);
  const share = exact ? 1 : sharePastGuard(appraisal, action, target, resolution);
  if (share < 1)
    resolution = resolveWithin(appraisal.state, builder, action, self, aim, budget, happens * share, use.placement);
  const before = totalOf(builder.terms);
  const outcome = builder.outcomeOf(target);
  if (resolution.expectedDamage > 0) outcome.damage = accumulate(outcome.damage, resolution.damage);
  if (resolution.healing && canBeHealed(target)) outcome.healing = accumulate(outcome.healing, resolution.healing);
  provoke(appraisal, builder, outcome, use, resolution);
  const dealt = damageByType(resolution.impacts, resolution.expectedDamage);
  let onSelf: Reached[] | undefined;
  for (const reached of resolution.impacts) {
    const { node, impact, chance } = reached;
    if (fallsOnOwner(node)) {
      if (rootOf(node).impact.on !== "self") (onSelf ??= []).push(reached);
      continue;
    }
    planOutcomes({
      appraisal,
      source: self,
      target: outcome.creature,
      impact,
      dealt,
      chance,
      builder,
      open: outcome,
    });
    claim(builder, reached);
  }
  builder.settle(outcome);
  const gain = totalOf(builder.terms) - before;
  // An area catches whoever stands in it.
  const isChosen = gain > 0 && action.targeting.type === "creatures" && areEnemies(self, target);
  builder.terms.attraction +=
    withFlair(appraisal, action, target, gain) * (isChosen ? appealOf(appraisal, target) : 1) - gain;
  if (onSelf) landOnSelf(appraisal, builder, use, onSelf);
  const leeched = Math.round(builder.leeched);
  builder.leeched = 0;
  if (leeched > 0) {
    const own = builder.outcomeOf(self);
    own.healing = accumulate(own.healing, constant(leeched));
    builder.settle(own);
  }
  return resolution;
}

/** Attacking or casting ends hiding and the like, whether the creature had it or the plan has only just gained it. */
function reveal(builder: ProjectionBuilder, { attack, spellLevel }: Action): void {
  const ends = (effect: EffectTemplate) =>
    (attack && endsAfter(effect, "attacks")) || (spellLevel !== undefined && endsAfter(effect, "casts"));
  if (builder.self.effects.length > 0) builder.self = withoutEffects(builder.self, ends);
  const outcome = builder.outcomes.get(builder.self.id)?.outcome;
  if (outcome?.effects.some(({ template }) => ends(template)))
    builder.settle({ ...outcome, effects: outcome.effects.filter(({ template }) => !ends(template)) });
}

/** `chain` holds the keys of the actions that have led to this one. */
function addUse(
  appraisal: Appraisal,
  builder: ProjectionBuilder,
  given: Use,
  odds?: TargetOdds[],
  chain: readonly string[] = [],
): void {
  const { action, targets, happens = 1 } = given;
  const uncountered = odds ? 1 : chanceUncountered(appraisal, action);
  const use = uncountered < 1 ? { ...given, happens: happens * uncountered } : given;
  const perTarget = action.impacts.some(({ on }) => on !== "self") && action.targeting.type !== "self";
  if (!action.attack) {
    reveal(builder, action);
    applyToSelf(appraisal, builder, use, use.happens ?? 1);
  }
  for (const target of perTarget ? targets : []) {
    const resolution = applyToTarget(appraisal, builder, use, target, odds !== undefined);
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
  builder.pay(action.spends, happens);
  if (action.concentration) {
    builder.terms.cost -= concentrationValue(appraisal, appraisal.self);
    builder.concentrating = action;
  }
  const { state } = appraisal;
  for (const { key, target, chance } of builder.sequels.splice(0)) {
    const self = moved(builder.self, use.from);
    const sequel = chain.includes(key)
      ? undefined
      : sequelOf(state, self, key, target.id === self.id ? undefined : target);
    if (!sequel) continue;
    const { targets: ids, placement } = sequel.step;
    const next = {
      ...use,
      action: sequel.action,
      targets: ids.map((id) => combatantOf(state, id)),
      placement,
      happens: chance,
    };
    addUse(appraisal, builder, next, odds, [...chain, key]);
  }
}

/**
 * The projection after one more action. `odds` is filled in for each distinct target, if it is given,
 * and then no reaction is expected.
 */
export function applyUse(appraisal: Appraisal, projection: Projection, use: Use, odds?: TargetOdds[]): Projection {
  const { action } = use;
  const onlyMoves = action.maneuvers?.every((each) => each === "dash" || each === "disengage");
  if (onlyMoves && action.impacts.length === 0 && !action.spends) return projection;
  const builder = new ProjectionBuilder(appraisal, projection);
  addUse(appraisal, builder, use, odds);
  builder.value = totalOf(builder.terms);
  return builder;
}

/** What an action on one target would add to a plan, with its price left out. */
export function calculatePairScore(appraisal: Appraisal, projection: Projection, use: Use, target: Combatant): number {
  const builder = new ProjectionBuilder(appraisal, projection);
  applyToTarget(appraisal, builder, use, target);
  return totalOf(builder.terms) - projection.value;
}
