/** Which reactions a creature has against an event, and at whom each is aimed. */
import { emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import { entryIn } from "../../maps.js";
import type { Action } from "../../model/action.js";
import { canAfford } from "../economy/budget.js";
import { areAllies, areEnemies, findCombatant } from "../creature/creature.js";
import { damageFactorOf } from "../odds/damage.js";
import { isAmong, isBlockedBy } from "../odds/impacts.js";
import { opportunityAttacks } from "../movement/opportunity.js";
import { landingBy } from "./reaction-aims.js";
import { canVoice } from "../creature/speech.js";
import { canReact, statsOf } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import { canReach, isEligible, targetsInArea } from "./targeting.js";
import type { ActionStep } from "../../model/turn.js";
import { zoneMadeBy } from "../perception/zones.js";
import type { Ability, Trigger } from "../../model/ability.js";
import { EVENT_SUBJECTS, type TriggerEvent } from "../../model/event.js";
import { allOfKind, effectsIn, ofKind } from "../../model/parts.js";
import { alterationMechanic, alterationsOf } from "../mechanics/alteration.js";
import type { Modifier } from "../mechanics/modifier.js";
import { type Outcome, outcomeMechanic } from "../mechanics/outcome.js";
import { meets } from "../mechanics/requirement.js";
import { canStrikeInPassing } from "../creature/heads.js";
import { withGrantedReactions } from "../economy/ready.js";

const given = new WeakMap<object, Modifier[]>();

function modifiersGivenBy({ impacts }: Ability): Modifier[] {
  return entryIn(given, impacts, () => impacts.flatMap(effectsIn).flatMap(({ modifiers = [] }) => modifiers));
}

/** A reaction that gives a resistance is taken before the damage, so that the resistance counts against it. */
export function givesResistance(ability: Ability): boolean {
  return "cost" in ability && ofKind(modifiersGivenBy(ability), "resistance") !== undefined;
}

/** Whether an answer to damage lessens it, and so has to come before it. */
export function softens(ability: Ability): boolean {
  return alterationsOf(ability).some((change) => alterationMechanic(change).softens) || givesResistance(ability);
}

/** Whether the reaction gives an effect that keeps this action off its bearer. */
export function wouldBlock(reaction: Ability, action: Action | undefined): boolean {
  return !!action && allOfKind(modifiersGivenBy(reaction), "blocks").some(({ ids }) => isAmong(action, ids));
}

export function countersSpells(ability: Ability): boolean {
  return ability.when?.event === "spell-cast" && ofKind(alterationsOf(ability), "negate") !== undefined;
}

/** Whether a reaction is for an ally's sake, and so is aimed at the creature that the event is about. */
export function guardsAlly({ when }: Ability): boolean {
  return when?.whose === "ally" || when?.whose === "ward" || when?.whose === "side";
}

/** Whatever its usual trigger, such a reaction also answers being named as a target of what it blocks. */
function blocksInTime(self: Combatant, reaction: Action, { event, action, targets }: TriggerEvent): boolean {
  if ((event !== "spell-cast" && event !== "targeted") || !action || !targets.includes(self.id)) return false;
  return wouldBlock(reaction, action) && !isBlockedBy(self, action);
}

/** Resistances do not stack, and add nothing to an immunity. */
function isNeedless(self: Combatant, action: Action): boolean {
  const isResisted = (type: string): boolean => damageFactorOf(statsOf(self), { type }) < 1;
  return givesResistance(action) && ofKind(action.when?.if, "damageType")?.types.every(isResisted) === true;
}

export function subjectsOf({ event, by, targets }: TriggerEvent): readonly string[] {
  return EVENT_SUBJECTS[event] === "by" ? [by] : targets;
}

/** Whether the event is the trigger's, and about the right creature. Its requirements are left to the caller. */
export function isAbout(state: SimulationState, self: Combatant, when: Trigger, event: TriggerEvent): boolean {
  if (when.event !== event.event) return false;
  const { whose = "self", within } = when;
  return subjectsOf(event).some((id) => {
    if (id === self.id) return whose !== "ally" && whose !== "ward";
    if (whose === "self" || (whose === "ward" && (self.orders?.guard ?? id) !== id)) return false;
    const subject = findCombatant(state, id);
    if (!subject || (whose !== "anyone" && !areAllies(self, subject))) return false;
    if (subject.dead && event.event !== "death") return false;
    return within === undefined || boardOf(state.board).distance(self, subject) <= within;
  });
}

export function canAim(state: SimulationState, self: Combatant, action: Action, cause: Combatant): boolean {
  const { targeting, requires, when } = action;
  const situation = { state, self, target: cause, action };
  if (requires?.self && !meets(requires.self, situation)) return false;
  if (targeting.type === "teleport" && targeting.beside)
    return areEnemies(self, cause) && landingBy(state, self, action, cause) !== undefined;
  if (guardsAlly(action) || targeting.type === "teleport") return true;
  if (targeting.type === "self") return when?.event !== "spell-cast" || areEnemies(self, cause);
  if (cause.dead || !areEnemies(self, cause)) return false;
  if (targeting.type === "area") return targeting.area.shape === "emanation";
  return isEligible(state, self, action, cause) && canReach(state, self, action, cause);
}

/** For `leaves-reach`, the mover must still stand in the last cell within reach. */
export function availableReactions(state: SimulationState, id: string, trigger: TriggerEvent): Action[] {
  const self = findCombatant(state, id);
  const cause = findCombatant(state, trigger.by);
  if (!self || !cause || (self === cause && trigger.event !== "failed-save")) return [];
  const leaves = trigger.event === "leaves-reach" && !self.hidden;
  const options = withGrantedReactions(self).filter((action) => {
    const { when, impacts } = action;
    // A token that the GM has hidden keeps to what it has been given, such as a readied attack.
    if (self.hidden && self.profile.actions.includes(action)) return false;
    if (!when || !(isAbout(state, self, when, trigger) || blocksInTime(self, action, trigger))) return false;
    const situation = { state, self, target: cause, action: trigger.action, event: trigger };
    const isPossible = (outcome: Outcome): boolean => outcomeMechanic(outcome).isPossible?.(outcome, situation) ?? true;
    return (
      meets(when.if, situation) &&
      impacts.every(({ outcomes }) => outcomes.every(isPossible)) &&
      !isNeedless(self, action)
    );
  });
  if (options.length === 0 && !leaves) return [];
  if (!canReact(self, state.rules)) {
    if (!leaves || !canStrikeInPassing(self, state.rules)) return [];
    options.length = 0;
  }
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
export function acBonusOf(action: Action): number {
  const bonuses = [...allOfKind(modifiersGivenBy(action), "ac"), ...allOfKind(alterationsOf(action), "armor")];
  return bonuses.reduce((sum, { bonus }) => sum + bonus, 0);
}
