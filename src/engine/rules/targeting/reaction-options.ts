/** Which reactions a creature has against an event, and at whom each is aimed. */
import { emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import type { Action, ReactionRule } from "../../model/action.js";
import { canAfford } from "../economy/budget.js";
import { areEnemies, findCombatant, isBloodied } from "../creature/creature.js";
import { damageFactorOf } from "../odds/damage.js";
import { isAmong, isBlockedBy } from "../odds/impacts.js";
import { opportunityAttacks } from "../movement/opportunity.js";
import { perceives } from "../perception/perception.js";
import type { TriggerEvent } from "../procedure/table.js";
import { halvesOf, landingBy, standInFor } from "./reaction-aims.js";
import { meets } from "./requirement.js";
import { canVoice } from "../creature/speech.js";
import { canReact, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canReach, isEligible, targetsInArea } from "./targeting.js";
import type { ActionStep } from "../../model/turn.js";
import { zoneMadeBy } from "../perception/zones.js";

export function givesResistance({ impacts }: Action): boolean {
  return impacts.some(({ effects }) => effects?.some(({ resistances }) => resistances?.length));
}

/** Whether a reaction to damage lessens it, and so has to come before it. */
export function softens(action: Action): boolean {
  const { halvesDamage, reducesDamage, catches } = action.reaction ?? {};
  return Boolean(halvesDamage || reducesDamage || catches) || givesResistance(action);
}

/** Whether the reaction gives an effect that keeps this action off its bearer. */
export function wouldBlock({ impacts }: Action, action: Action | undefined): boolean {
  return !!action && impacts.some(({ effects }) => effects?.some(({ blocks = [] }) => isAmong(action, blocks)));
}

/** Whatever its usual trigger, such a reaction also answers being named as a target of what it blocks. */
function blocksInTime(self: Combatant, reaction: Action, { event, action, targets }: TriggerEvent): boolean {
  if ((event !== "spell-cast" && event !== "targeted") || !action || !targets.includes(self.id)) return false;
  return wouldBlock(reaction, action) && !isBlockedBy(self, action);
}

/** Resistances do not stack, and add nothing to an immunity. */
function isNeedless(self: Combatant, action: Action): boolean {
  const isResisted = (type: string): boolean => damageFactorOf(statsOf(self), { type }) < 1;
  return givesResistance(action) && action.reaction?.damageTypes?.every(isResisted) === true;
}

function isFitFor(state: SimulationState, self: Combatant, rule: ReactionRule, trigger: TriggerEvent): boolean {
  const { amount = 0, total = 0, ac = 0 } = trigger;
  if (self.hp < (rule.minHp ?? 0) || (rule.saveBonus && total + rule.saveBonus < ac)) return false;
  if (rule.splits && (self.hp <= 0 || !halvesOf(state, self))) return false;
  if (rule.bloodies && (!isBloodied(self) || isBloodied({ ...self, hp: self.hp + amount }))) return false;
  return !rule.redirects || standInFor(state, self, rule.redirects) !== undefined;
}

function isCalledFor(state: SimulationState, self: Combatant, rule: ReactionRule, trigger: TriggerEvent): boolean {
  if (rule.event !== trigger.event) return false;
  if (rule.damageTypes && !trigger.damageTypes?.some((type) => rule.damageTypes!.includes(type))) return false;
  if (rule.event === "spell-cast" || rule.event === "leaves-reach" || rule.within) return true;
  if (rule.saveBonus && trigger.targets.includes(self.id)) return true;
  if (rule.guards === undefined) return trigger.targets.includes(self.id);
  return trigger.targets.some((id) => {
    const ward = findCombatant(state, id);
    if (rule.bound && (self.orders?.guard ?? id) !== id) return false;
    return (
      ward?.side === self.side &&
      !ward.dead &&
      ward !== self &&
      boardOf(state.board).distance(self, ward) <= rule.guards!
    );
  });
}

export function canAim(state: SimulationState, self: Combatant, action: Action, cause: Combatant): boolean {
  const { targeting, requires, reaction } = action;
  const situation = { state, self, target: cause, action };
  if (requires?.self && !meets(requires.self, situation)) return false;
  if (reaction?.within && (cause.hidden || boardOf(state.board).distance(self, cause) > reaction.within)) return false;
  if ((reaction?.redirects || reaction?.pursues) && !perceives(state, self, cause)) return false;
  if (reaction?.pursues) return areEnemies(self, cause) && landingBy(state, self, action, cause) !== undefined;
  if (reaction?.guards !== undefined || targeting.type === "teleport") return true;
  if (targeting.type === "self") return reaction?.event !== "spell-cast" || areEnemies(self, cause);
  if (cause.dead || !areEnemies(self, cause)) return false;
  if (targeting.type === "area") return targeting.area.shape === "emanation";
  if (!isEligible(state, self, action, cause) || !canReach(state, self, action, cause)) return false;
  return !reaction?.counters || perceives(state, self, cause);
}

/** For `leaves-reach`, the mover must still stand in the last cell within reach. */
export function availableReactions(state: SimulationState, id: string, trigger: TriggerEvent): Action[] {
  const self = findCombatant(state, id);
  const cause = findCombatant(state, trigger.by);
  if (!self || !cause || (self === cause && trigger.event !== "failed-save")) return [];
  const leaves = trigger.event === "leaves-reach";
  const options = self.profile.actions.filter((action) => {
    const rule = action.reaction;
    if (!rule || !(isCalledFor(state, self, rule, trigger) || blocksInTime(self, action, trigger))) return false;
    if (!isFitFor(state, self, rule, trigger) || isNeedless(self, action)) return false;
    return !rule.when || meets(rule.when, { state, self, target: cause, action: trigger.action });
  });
  if ((options.length === 0 && !leaves) || self.hidden || !canReact(self, state.rules)) return [];
  if (leaves) options.push(...opportunityAttacks(self));
  return options.filter(
    (action) => canAfford(self, action) && canVoice(state, self, action) && canAim(state, self, action, cause),
  );
}

export function stepFor(state: SimulationState, self: Combatant, action: Action, causeId: string): ActionStep {
  const { key, id, targeting } = action;
  const step = { type: "action", key, id, cost: "reaction" } as const;
  if (targeting.type === "teleport")
    return { ...step, targets: [], destination: landingBy(state, self, action, findCombatant(state, causeId)!) };
  const area = targeting.type === "area" ? targeting.area : zoneMadeBy(action)?.area;
  const placement = area && emanationOf(boardOf(state.board), area, self);
  if (!placement || targeting.type !== "area")
    return { ...step, placement, targets: [targeting.type === "self" ? self.id : causeId] };
  return { ...step, placement, targets: targetsInArea(state, self, action, placement).map((target) => target.id) };
}

/** Against the attack that it answers, whether or not it lasts. */
export function acBonusOf({ reaction, impacts }: Action): number {
  return impacts.flatMap(({ effects = [] }) => effects).reduce((sum, { ac = 0 }) => sum + ac, reaction?.acBonus ?? 0);
}
