/** What a reaction is worth against the event at hand, in hit points. */
import { message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { TriggerEvent } from "../../model/event.js";
import type { Combatant } from "../../model/state.js";
import type { TargetOdds } from "../../model/turn.js";
import { combatantOf, findCombatant, moved, withCombatant } from "../../rules/creature/creature.js";
import { speedOf, statsOf, travelMode } from "../../rules/creature/effective-stats.js";
import { nameOfAction } from "../../rules/creature/names.js";
import { alterationsOf } from "../../rules/mechanics/alteration.js";
import { guardedReach } from "../../rules/movement/move-rules.js";
import { changesBy } from "../../rules/odds/answers.js";
import { getFullResolution } from "../../rules/odds/resolution.js";
import { landingBy } from "../../rules/targeting/reaction-aims.js";
import {
  acBonusOf,
  givesResistance,
  guardsAlly,
  subjectsOf,
  wouldBlock,
} from "../../rules/targeting/reaction-options.js";
import { Appraisal } from "../../scoring/appraisal.js";
import { matchupOf } from "../../scoring/estimate/matchup.js";
import { LATER, UNKNOWN_HIT_CHANCE } from "../../scoring/weights.js";
import { block } from "./spell-answers.js";
import { gainBy } from "./alteration-values.js";
import { appraise, type Evaluation, helping, worthOfUse } from "./reaction-worth.js";
import { ofKind } from "../../model/parts.js";

/** What it saves by changing the event. A bonus to AC is kept back until it turns a hit. */
function defence(appraisal: Appraisal, action: Action, trigger: TriggerEvent, victim: Combatant): Evaluation[] {
  const { state, self } = appraisal;
  const cause = combatantOf(state, trigger.by);
  const odds = trigger.action && getFullResolution(trigger.action, cause, victim, state);
  const onHit = trigger.amount ?? (odds ? odds.expectedDamage / (odds.hitChance || 1) : appraisal.threatOf(cause));
  const { total, ac = statsOf(victim).ac, critical } = trigger;
  const isUnrolled = total === undefined && trigger.event === "targeted";
  const hitChance = isUnrolled ? (odds?.hitChance ?? UNKNOWN_HIT_CHANCE) : 0;
  const hits = total === undefined || critical === true || total >= ac;
  const bonus = acBonusOf(action);
  const turns = bonus > 0 && total !== undefined && hits && !critical && total < ac + bonus;

  const evaluations: Evaluation[] = [];
  let spared = (givesResistance(action) ? onHit / 2 : 0) + (isUnrolled ? onHit * bonus * LATER.turnsPerAc : 0);
  const target = action.targeting.type === "self" ? self : guardsAlly(action) ? victim : cause;
  for (const { change, chance } of changesBy(action, { state, self, target, action, event: trigger })) {
    const gain = gainBy(change, { appraisal, action, trigger, chance, onHit, hitChance });
    if (typeof gain === "number") spared += chance * gain;
    else if (gain) evaluations.push(gain);
  }
  const amount = turns ? onHit : hits ? Math.min(onHit, spared) : 0;
  if (amount <= 0) return evaluations;
  // Damage that was already taken is judged against the HP that the creature had before it.
  const before = trigger.event === "damaged" ? { ...victim, hp: victim.hp + onHit } : victim;
  const values = { action: nameOfAction(action), amount: Math.round(amount) };
  const reason = turns ? message("ReactionAdvice.turnsHit", values) : message("ReactionAdvice.softens", values);
  return [...evaluations, { value: appraisal.hurt(before, amount), reason }];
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

/** What a teleport gains, and what the rest of the action is worth from where it ends. */
function worthOfTeleport(appraisal: Appraisal, action: Action, cause: Combatant): number {
  const { state, self } = appraisal;
  const landed = moved(self, landingBy(state, self, action, cause) ?? self.position);
  const closes = action.targeting.type === "teleport" && action.targeting.beside ? pursuit(appraisal, cause) : 0;
  return closes + worthOfUse(appraise(withCombatant(state, landed), landed), action, []);
}

/** Before its price. `undefined` if it would change nothing. */
export function evaluateReaction(appraisal: Appraisal, action: Action, trigger: TriggerEvent): Evaluation | undefined {
  if (wouldBlock(action, trigger.action)) return block(appraisal, action, trigger);
  const { state, self } = appraisal;
  const cause = combatantOf(state, trigger.by);
  const ward = guardsAlly(action) ? findCombatant(state, subjectsOf(trigger)[0]) : undefined;
  const defends = acBonusOf(action) > 0 || givesResistance(action) || alterationsOf(action).length > 0;
  const gains = defends ? defence(appraisal, action, trigger, ward ?? self) : [];
  const saved = gains.reduce((sum, { value }) => sum + value, 0);
  if (action.targeting.type === "teleport") return helping(action, saved + worthOfTeleport(appraisal, action, cause));
  const [first] = gains;
  if (defends && !first) return undefined;

  const aim = ward ?? cause;
  const odds: TargetOdds[] = [];
  const value = worthOfUse(appraisal, action, action.targeting.type === "self" ? [] : [aim], odds);
  if (first) {
    const isGuess = action.when?.whose === "ward" && !self.orders?.guard;
    const reason = isGuess
      ? message("ReactionAdvice.assumesWard", { reason: first.reason, name: aim.name })
      : first.reason;
    return { reason, value: saved + Math.max(0, value) };
  }
  if (value > 0 && action.impacts.some(({ outcomes }) => ofKind(outcomes, "gmTask")?.gearPenalty)) {
    return { value, reason: message("ReactionAdvice.corrodes", { action: nameOfAction(action), name: aim.name }) };
  }
  const values = { action: nameOfAction(action), target: cause.name, amount: Math.round(odds[0]?.expectedDamage ?? 0) };
  return value > 0 && values.amount > 0
    ? { value, reason: message("ReactionAdvice.strike", values) }
    : helping(action, value);
}
