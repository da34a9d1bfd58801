import type { AreaPlacement, GridPosition } from "../board/types.js";
import { constant, mean, mix } from "../dice/distribution.js";
import { averageOf, distributionOf } from "../dice/odds.js";
import type { Action, Impact } from "../rules/action.js";
import { DODGING, HIDING } from "../rules/basic-actions.js";
import { findCombatant, moved } from "../rules/creature.js";
import { chanceToReach } from "../rules/d20.js";
import { applies, canBeHealed, effectOn, rollToDispel } from "../rules/impacts.js";
import type { EffectTemplate } from "../rules/layer.js";
import { ADJACENT } from "../rules/requirement.js";
import type { Resolution } from "../rules/resolution.js";
import { standingOf } from "../rules/standing.js";
import type { Combatant } from "../rules/state.js";
import { hideDc } from "../rules/targeting.js";
import type { TargetOdds, TurnBudget } from "../rules/turn.js";
import type { Spend } from "../rules/vocabulary.js";
import type { Appraisal } from "./appraisal.js";
import { priceOf } from "./cost.js";
import { chanceToEscape } from "./duration.js";
import { impactValue, knownEffectValue, remainingValue } from "./effect-value.js";
import { accumulate, concentrationValue, judge, untouched, type Fate } from "./fate.js";
import { averageDamage } from "./matchup.js";
import { resolveWithin } from "./mixture.js";
import type { Projection } from "./projection.js";
import { withEffect, withoutEffects } from "./suppose.js";
import { addTerms, totalOf, type Terms } from "./terms.js";
import { HIDING_PAYS, RESISTANCE_BURNED, STAYS_FREE } from "./weights.js";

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

/** Share of its value that an effect keeps against Legendary Resistance: it only brings the last one closer. */
function pastResistance({ resources: { legres = 0 } }: Combatant): number {
  return legres > 0 ? RESISTANCE_BURNED / legres : 1;
}

/** A projection while one more action is added to it. */
class Draft implements Projection {
  self: Combatant;
  stance: Combatant;
  lastHit: number;
  concentrating?: Action;
  readonly fates;
  marks;
  readonly terms: Terms;
  value = 0;
  readonly #appraisal: Appraisal;

  constructor(appraisal: Appraisal, from: Projection) {
    this.#appraisal = appraisal;
    this.self = from.self;
    this.stance = from.stance;
    this.lastHit = from.lastHit;
    this.concentrating = from.concentrating;
    this.fates = new Map(from.fates);
    this.marks = from.marks;
    this.terms = { ...from.terms };
  }

  fateOf(creature: Combatant): Fate {
    return (
      this.fates.get(creature.id)?.fate ?? untouched(creature.id === this.self.id ? this.#appraisal.self : creature)
    );
  }

  settle(fate: Fate): void {
    const before = this.fates.get(fate.creature.id)?.verdict;
    const verdict = judge(this.#appraisal, fate);
    if (before) addTerms(this.terms, before.terms, -1);
    addTerms(this.terms, verdict.terms);
    this.fates.set(fate.creature.id, { fate, verdict });
  }

  pay(spends: readonly Spend[] | undefined, chance = 1): void {
    if (!spends?.length) return;
    this.terms.cost -= this.#appraisal.weights.cost * chance * priceOf(this.#appraisal, spends);
    const resources = { ...this.self.resources };
    for (const { resource, amount } of spends) resources[resource] = (resources[resource] ?? 0) - amount;
    this.self = moved({ ...this.self, resources }, this.self.position);
  }

  withEffect(fate: Fate, given: EffectTemplate, chance: number, saved = false): Fate {
    const { creature } = fate;
    const template = effectOn(creature, given);
    if (!template || chance === 0) return fate;
    const value = knownEffectValue(
      this.#appraisal,
      creature,
      template,
      creature.id === this.self.id ? creature : this.self,
    );
    const holds = chance * (saved && value < 0 ? pastResistance(creature) : 1);
    const earlier = fate.effects.find((pending) => pending.template.id === template.id);
    const either = 1 - (1 - holds) * (1 - (earlier?.chance ?? 0));
    return {
      ...fate,
      effects: [...fate.effects.filter((pending) => pending !== earlier), { template, chance: either, value }],
    };
  }

  /** Everything of an impact but its damage and healing. */
  withImpact(fate: Fate, impact: Impact, chance: number, placement?: AreaPlacement): Fate {
    const { creature } = fate;
    let next = fate;
    for (const effect of impact.effects ?? []) {
      const { zone } = effect;
      const placed =
        zone && placement && zone.area.shape !== "emanation" ? { ...effect, zone: { ...zone, placement } } : effect;
      next = this.withEffect(next, placed, chance, impact.save !== undefined);
    }
    if (impact.temporaryHp)
      next = { ...next, temporaryHp: Math.max(next.temporaryHp, chance * averageOf(impact.temporaryHp)) };
    if (impact.slays) {
      const resisted = impact.save ? pastResistance(creature) : 1;
      const slain = mix([
        [chance * resisted, constant(creature.hp + creature.temporaryHp)],
        [1 - chance * resisted, constant(0)],
      ]);
      next = { ...next, damage: accumulate(next.damage, slain) };
    }
    for (const effect of impact.dispels ? creature.effects : []) {
      const ends = Math.min(1, Math.max(0, (21 - rollToDispel(impact, effect)) / 20));
      next = { ...next, relief: next.relief - chance * ends * remainingValue(this.#appraisal, creature, effect) };
    }
    for (const effect of impact.cures ? creature.effects : []) {
      if (!effect.conditions?.some((condition) => impact.cures?.includes(condition))) continue;
      next = { ...next, relief: next.relief - chance * remainingValue(this.#appraisal, creature, effect) };
    }
    return next;
  }
}

function applyManeuvers(appraisal: Appraisal, draft: Draft, { maneuvers = [] }: Action): void {
  const { state, self } = appraisal;
  if (maneuvers.includes("dodge")) draft.stance = withEffect(draft.stance, DODGING, self.id);
  if (maneuvers.includes("stand")) {
    const upright = (creature: Combatant) => withoutEffects(creature, ({ conditions }) => conditions?.[0] === "prone");
    [draft.self, draft.stance] = [upright(draft.self), upright(draft.stance)];
  }
  if (maneuvers.includes("hide")) {
    draft.settle(
      draft.withEffect(
        draft.fateOf(self),
        HIDING,
        HIDING_PAYS * chanceToReach(hideDc(state, self), self.profile.skills.stealth, "normal"),
      ),
    );
  }
  const held = maneuvers.includes("escape") ? self.effects.find(({ ends }) => ends.escape !== undefined) : undefined;
  if (held) {
    const fate = draft.fateOf(self);
    const frees = chanceToEscape(self, held, findCombatant(state, held.sourceId) ?? self);
    draft.settle({ ...fate, relief: fate.relief - STAYS_FREE * frees * remainingValue(appraisal, self, held) });
  }
}

function applyToSelf(appraisal: Appraisal, draft: Draft, { action, from, targets, placement }: Use, hit: number): void {
  const { state } = appraisal;
  for (const impact of action.impacts) {
    if (impact.on !== "self" && action.targeting.type !== "self") continue;
    if (!applies(impact, { state, self: draft.self, target: targets[0] ?? draft.self, action })) continue;
    // An aura is judged from where it is raised.
    const aura = impact.effects?.some(({ zone }) => zone?.area.shape === "emanation");
    const before = draft.fateOf(draft.self);
    let fate = draft.withImpact(
      aura ? { ...before, creature: moved(before.creature, from) } : before,
      impact,
      hit,
      placement,
    );
    if (impact.healing && canBeHealed(draft.self))
      fate = { ...fate, healing: accumulate(fate.healing, distributionOf(impact.healing)) };
    const damage = Math.round(hit * averageDamage(state, draft.self, draft.self, impact));
    draft.settle(damage > 0 ? { ...fate, damage: accumulate(fate.damage, constant(damage)) } : fate);
    for (const effect of hit === 1 ? (impact.effects ?? []) : [])
      draft.self = withEffect(draft.self, effect, draft.self.id);
  }
}

/** What the target's own traits do about being hit: burn the attacker, or fail to regenerate. */
function provoke(appraisal: Appraisal, draft: Draft, fate: Fate, { action, from }: Use, resolution: Resolution): Fate {
  const { creature } = fate;
  let { relief } = fate;
  for (const { trigger } of standingOf(creature).triggers) {
    if (
      trigger.event === "struck" &&
      action.attack &&
      appraisal.board.distance(moved(draft.self, from), creature) <= ADJACENT
    ) {
      draft.terms.danger +=
        appraisal.weights.opportunity *
        resolution.hitChance *
        impactValue(appraisal, creature, appraisal.self, trigger.impact);
    }
    const stopping = resolution.impacts.find(({ impact }) =>
      impact.damage?.some(({ type }) => trigger.stoppedBy?.includes(type)),
    );
    if (stopping && trigger.impact.healing && relief === 0)
      relief = -stopping.chance * appraisal.hurt(creature, averageOf(trigger.impact.healing));
  }
  return relief === fate.relief ? fate : { ...fate, relief };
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
  );
  let fate = draft.fateOf(target);
  fate = {
    ...fate,
    damage: resolution.expectedDamage > 0 ? accumulate(fate.damage, resolution.damage) : fate.damage,
    healing: canBeHealed(target) ? accumulate(fate.healing, resolution.healing) : fate.healing,
  };
  let leeched = 0;
  for (const { impact, chance } of resolution.impacts) {
    if (impact.on === "self") continue;
    fate = draft.withImpact(fate, impact, chance);
    draft.pay(impact.spends, resolution.hitChance);
    if (impact.oncePerTurn)
      draft.marks = new Map(draft.marks).set(
        impact.oncePerTurn,
        Math.min(1, (draft.marks.get(impact.oncePerTurn) ?? 0) + chance),
      );
    if (impact.leeches) leeched = Math.round(resolution.expectedDamage * (impact.leeches === "ALL" ? 1 : 0.5));
  }
  draft.settle(provoke(appraisal, draft, fate, use, resolution));
  if (leeched > 0)
    draft.settle({ ...draft.fateOf(self), healing: accumulate(draft.fateOf(self).healing, constant(leeched)) });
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
    if (odds) noteOdds(odds, action, target, resolution, draft.fates.get(target.id)?.verdict.dropChance ?? 0);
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

function noteOdds(
  odds: TargetOdds[],
  action: Action,
  target: Combatant,
  resolution: Resolution,
  dropChance: number,
): void {
  const index = odds.findIndex(({ targetId }) => targetId === target.id);
  const earlier = odds[index];
  const healing = resolution.healing ? Math.min(mean(resolution.healing), target.maxHp - target.hp) : 0;
  odds[earlier ? index : odds.length] = {
    targetId: target.id,
    ...(action.attack && { hitChance: resolution.hitChance, mode: resolution.modifiers?.mode }),
    ...(resolution.failChance !== undefined && { failChance: resolution.failChance }),
    expectedDamage: resolution.expectedDamage + (earlier?.expectedDamage ?? 0),
    expectedHealing: healing + (earlier?.expectedHealing ?? 0),
    dropChance,
    modifiers: resolution.modifiers?.sources ?? [],
  };
}

/** What an action on one target would add to a plan, with its price left out. */
export function calculatePairScore(appraisal: Appraisal, projection: Projection, use: Use, target: Combatant): number {
  const draft = new Draft(appraisal, projection);
  applyToTarget(appraisal, draft, use, target);
  return totalOf(draft.terms) - projection.value;
}
