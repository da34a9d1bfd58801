/** What each kind of reaction is worth against the event at hand, in hit points. */
import { averageOf } from "../../dice/odds.js";
import { message } from "../../message.js";
import type { Action, Impact, ReactionRule } from "../../model/action.js";
import { combatantOf, findCombatant, isBloodied, withCombatant, moved } from "../../rules/creature/creature.js";
import { damageFactorOf, shareAfterSave } from "../../rules/odds/damage.js";
import { guardedReach } from "../../rules/movement/move-rules.js";
import { nameOfAction } from "../../rules/creature/names.js";
import type { TriggerEvent } from "../../rules/procedure/table.js";
import { actionAfter, landingBy, standInFor } from "../../rules/targeting/reaction-aims.js";
import { acBonusOf, stepFor, wouldBlock } from "../../rules/targeting/reaction-options.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import { saveModifiers } from "../../rules/odds/saving-throws.js";
import { speedOf, statsOf, travelMode } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { TargetOdds } from "../../model/turn.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { effectValue } from "../../scoring/estimate/effect-value.js";
import { matchupOf } from "../../scoring/estimate/matchup.js";
import { appraise, worthOfUse, type Evaluation } from "./reaction-worth.js";
import { block, counter } from "./spell-answers.js";

/** Chances of a later trigger before the creature's next turn, and the share of the harm that a reaction then stops. */
export const LATER = { enemyLeaves: 0.15, turnsPerAc: 0.05, softens: 0.25, enemyCasts: 0.5 } as const;

/** What a reaction that turns or softens a blow saves. A bonus to AC is kept back until it turns a hit. */
function ward(appraisal: Appraisal, action: Action, rule: ReactionRule, trigger: TriggerEvent): Evaluation | undefined {
  const { state, self } = appraisal;
  const attacker = combatantOf(state, trigger.by);
  const victim = (rule.guards !== undefined && findCombatant(state, trigger.targets[0])) || self;
  const odds = trigger.action && getFullResolution(trigger.action, attacker, victim, state);
  const onHit = trigger.amount ?? (odds ? odds.expectedDamage / (odds.hitChance || 1) : appraisal.threatOf(attacker));
  const { total, ac = statsOf(victim).ac, critical } = trigger;
  const hits = total === undefined || critical === true || total >= ac;
  const bonus = acBonusOf(action);
  const turns = bonus > 0 && total !== undefined && hits && !critical && total < ac + bonus;
  let amount = turns ? onHit : 0;
  if (total === undefined && trigger.event === "targeted") {
    const chance = odds?.hitChance ?? 0.5;
    amount = onHit * (rule.imposesDisadvantage ? chance * (1 - chance) : bonus * LATER.turnsPerAc);
  } else if (rule.catches) {
    amount = onHit * (1 - saveModifiers(state, self, rule.catches, { by: self }).failChance);
  } else if (hits && !turns) {
    amount = Math.min(
      onHit,
      (rule.halvesDamage ? onHit / 2 : 0) + (rule.reducesDamage ? averageOf(rule.reducesDamage) : 0),
    );
  }
  if (amount === 0) return undefined;
  // Damage that was already taken is judged against the HP that the creature had before it.
  const before = trigger.event === "damaged" ? { ...victim, hp: victim.hp + onHit } : victim;
  const values = { action: nameOfAction(action), amount: Math.round(amount) };
  return {
    value: appraisal.hurt(before, amount),
    reason: turns ? message("ReactionAdvice.turnsHit", values) : message("ReactionAdvice.softens", values),
  };
}

/** What the attack would cost the reactor, less what it costs the ally that stands in. */
function redirection(appraisal: Appraisal, feet: number, { by, action }: TriggerEvent): number {
  const { state, self } = appraisal;
  const ally = standInFor(state, self, feet);
  if (!ally || !action) return 0;
  const harmTo = (victim: Combatant): number =>
    appraisal.hurt(victim, getFullResolution(action, combatantOf(state, by), victim, state).expectedDamage);
  return harmTo(self) - harmTo(moved(ally, self.position));
}

/** A turn of attacks if no enemy could be reached otherwise, and a likely opportunity attack if none is in reach yet. */
function pursuit(appraisal: Appraisal, quarry: Combatant): number {
  const { state, self, board, enemies } = appraisal;
  const gap = Math.min(...enemies.map((enemy) => board.distance(self, enemy))) - guardedReach(self);
  if (gap <= 0) return 0;
  const walks = gap <= speedOf(self, travelMode(self), state.rules);
  return appraisal.hurt(
    quarry,
    walks ? LATER.enemyLeaves * matchupOf(state, self, quarry).opportunity : appraisal.threatOf(self),
  );
}

/** What the action that follows a teleport is worth from where that ends. */
function worthOfSequel({ state, self }: Appraisal, action: Action, cause: Combatant): number {
  const sequel = actionAfter(self, action);
  if (!sequel) return 0;
  const landed = moved(self, landingBy(state, self, action, cause) ?? self.position);
  const after = withCombatant(state, landed);
  const targets = stepFor(after, landed, sequel, cause.id).targets.map((id) => combatantOf(after, id));
  return worthOfUse(appraise(after, landed), sequel, targets);
}

/** A point of AC or of attack bonus, off a creature that is likely to carry metal. */
function corrosion(appraisal: Appraisal, action: Action, victim: Combatant): Evaluation | undefined {
  const { character, creatureType } = victim.profile;
  if (!character && creatureType !== "humanoid") return undefined;
  const { failChance = 1 } = getFullResolution(action, appraisal.self, victim, appraisal.state);
  return {
    value: failChance * LATER.turnsPerAc * appraisal.hurt(victim, appraisal.futureOf(victim)),
    reason: message("ReactionAdvice.corrodes", { action: nameOfAction(action), name: victim.name }),
  };
}

/** What a success would have spared the creature. A failed check, or lost concentration, counts as a lost turn. */
function rescue(appraisal: Appraisal, { by, targets, impact }: TriggerEvent): number {
  const victim = findCombatant(appraisal.state, targets[0]) ?? appraisal.self;
  if (!impact) return appraisal.threatOf(victim);
  const [failing, saving] = damageBySave(victim, impact);
  return (impact.effects ?? []).reduce(
    (sum, effect) => sum - effectValue(appraisal, victim, effect, combatantOf(appraisal.state, by)),
    appraisal.hurt(victim, impact.slays ? victim.hp : failing) - appraisal.hurt(victim, saving),
  );
}

export function damageBySave(creature: Combatant, impact: Impact): [failing: number, saving: number] {
  const stats = statsOf(creature);
  const damage = (impact.damage ?? []).reduce(
    (sum, part) => sum + averageOf(part.formula) * damageFactorOf(stats, part),
    0,
  );
  return [damage * shareAfterSave(stats, impact, true), damage * shareAfterSave(stats, impact, false)];
}

/** In hit points, before its price. `undefined` if it would change nothing. */
export function evaluateReaction(appraisal: Appraisal, action: Action, trigger: TriggerEvent): Evaluation | undefined {
  const rule = action.reaction ?? { event: trigger.event };
  if (rule.counters) return counter(appraisal, action, rule.counters, trigger);
  if (wouldBlock(action, trigger.action)) return block(appraisal, action, trigger);
  const { state, self } = appraisal;
  const cause = combatantOf(state, trigger.by);
  const helping = (value: number): Evaluation | undefined =>
    value > 0 ? { value, reason: message("ReactionAdvice.helps", { action: nameOfAction(action) }) } : undefined;
  if (rule.redirects) return helping(redirection(appraisal, rule.redirects, trigger));
  if (rule.pursues) return helping(pursuit(appraisal, cause));
  // A second body brings a second turn, and flight costs a healthy creature more turns than it saves.
  if (rule.splits) return helping(appraisal.hurt(cause, appraisal.threatOf(self)));
  if (rule.flees) return helping(isBloodied(self) ? appraisal.hurt(self, appraisal.calculateIncomingDPR(self)) : 0);
  if (action.impacts[0]?.corrodes) return corrosion(appraisal, action, cause);
  if (rule.saveBonus) return helping(rescue(appraisal, trigger));
  const defends =
    acBonusOf(action) > 0 || rule.catches || rule.halvesDamage || rule.reducesDamage || rule.imposesDisadvantage;
  const saved = defends ? ward(appraisal, action, rule, trigger) : undefined;
  if (rule.follows) return helping((saved?.value ?? 0) + worthOfSequel(appraisal, action, cause));
  if (defends && !saved) return undefined;
  const aim = (rule.guards !== undefined && findCombatant(state, trigger.targets[0])) || cause;
  const odds: TargetOdds[] = [];
  const value = worthOfUse(appraisal, action, action.targeting.type === "self" ? [] : [aim], odds);
  if (saved) {
    const isGuess = rule.bound && !self.orders?.guard;
    const reason = isGuess
      ? message("ReactionAdvice.assumesWard", { reason: saved.reason, name: aim.name })
      : saved.reason;
    return { reason, value: saved.value + Math.max(0, value) };
  }
  if (value <= 0) return undefined;
  const values = { action: nameOfAction(action), target: cause.name, amount: Math.round(odds[0]?.expectedDamage ?? 0) };
  return {
    value,
    reason: values.amount > 0 ? message("ReactionAdvice.strike", values) : message("ReactionAdvice.helps", values),
  };
}
