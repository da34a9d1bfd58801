import { emanationOf } from "../../board/areas.js";
import { boardOf } from "../../board/board.js";
import { message } from "../../message.js";
import type { Action, ReactionRule } from "../action.js";
import { nameOfAction } from "../basic-actions.js";
import { canAfford } from "../budget.js";
import { areEnemies, findCombatant, isBloodied, sizeRank } from "../creature.js";
import { damageFactorOf } from "../damage.js";
import { opportunityAttacks } from "../opportunity.js";
import { perceives } from "../perception.js";
import { landingBy, standInFor, taskForGm } from "../reaction-aims.js";
import { meets } from "../requirement.js";
import { canReact, standingOf } from "../standing.js";
import type { Combatant, SimulationState } from "../state.js";
import { canReach, isEligible, targetsInArea } from "../targeting.js";
import type { ActionStep } from "../turn.js";
import { carryOut, spendsSlot } from "./action.js";
import { makesSave } from "./d20.js";
import { alive, findAlive, read, report } from "./look.js";
import { swapPlaces } from "./move.js";
import type { TurnInPlay } from "./occasion.js";
import { ask, type Procedure } from "./run.js";
import type { TriggerEvent } from "./table.js";

const COUNTERSPELL_BASE_DC = 10;

/** What the reactions to one event did to it. */
export interface Answers {
  readonly taken: readonly { readonly id: string; readonly action: Action }[];
  readonly acBonus: number;
  readonly disadvantage: boolean;
  readonly damageFactor: number;
  readonly damageReduction: number;
  readonly countered: boolean;
  /** Damage types of which nothing is taken. */
  readonly stopped?: readonly string[];
  /** The creature that is attacked instead. */
  readonly redirectedTo?: string;
}

export const NO_ANSWERS: Answers = {
  taken: [],
  acBonus: 0,
  disadvantage: false,
  damageFactor: 1,
  damageReduction: 0,
  countered: false,
};

function givesResistance({ impacts }: Action): boolean {
  return impacts.some(({ effects }) => effects?.some(({ resistances }) => resistances?.length));
}

/** Whether a reaction to damage lessens it, and so has to come before it. */
export function softens(action: Action): boolean {
  const { halvesDamage, reducesDamage, catches } = action.reaction ?? {};
  return Boolean(halvesDamage || reducesDamage || catches) || givesResistance(action);
}

/** Resistances do not stack, and add nothing to an immunity. */
function isNeedless(self: Combatant, action: Action): boolean {
  const isResisted = (type: string): boolean => damageFactorOf(standingOf(self), { type }) < 1;
  return givesResistance(action) && action.reaction?.damageTypes?.every(isResisted) === true;
}

function isFitFor(state: SimulationState, self: Combatant, rule: ReactionRule, trigger: TriggerEvent): boolean {
  const { amount = 0, total = 0, ac = 0 } = trigger;
  if (self.hp < (rule.minHp ?? 0) || (rule.saveBonus && total + rule.saveBonus < ac)) return false;
  if (rule.byHand?.task === "split" && sizeRank(self.profile.size) < sizeRank("med")) return false;
  if (rule.bloodies && (!isBloodied(self) || isBloodied({ ...self, hp: self.hp + amount }))) return false;
  return !rule.redirects || standInFor(state, self, rule.redirects) !== undefined;
}

function isCalledFor(state: SimulationState, self: Combatant, rule: ReactionRule, trigger: TriggerEvent): boolean {
  if (rule.event !== trigger.event || !isFitFor(state, self, rule, trigger)) return false;
  if (rule.damageTypes && !trigger.damageTypes?.some((type) => rule.damageTypes!.includes(type))) return false;
  if (rule.event === "spell-cast" || rule.event === "leaves-reach" || rule.within) return true;
  if (rule.saveBonus && trigger.targets.includes(self.id)) return true;
  if (rule.guards === undefined) return trigger.targets.includes(self.id);
  return trigger.targets.some((id) => {
    const ward = findAlive(state, id);
    return ward?.side === self.side && ward !== self && boardOf(state.board).distance(self, ward) <= rule.guards!;
  });
}

function canAim(state: SimulationState, self: Combatant, action: Action, cause: Combatant): boolean {
  const { targeting, requires, reaction } = action;
  const situation = { state, self, target: cause, action };
  if (requires?.self && !meets(requires.self, situation)) return false;
  if (reaction?.within && (cause.hidden || boardOf(state.board).distance(self, cause) > reaction.within)) return false;
  if ((reaction?.redirects || reaction?.pursues) && !perceives(state, self, cause)) return false;
  if (reaction?.pursues) return areEnemies(self, cause) && landingBy(state, self, action, cause) !== undefined;
  if (reaction?.guards !== undefined) return true;
  if (targeting.type === "self") return reaction?.event !== "spell-cast" || areEnemies(self, cause);
  if (cause.dead || !areEnemies(self, cause) || targeting.type === "teleport") return false;
  if (targeting.type === "area") return targeting.area.shape === "emanation";
  if (!isEligible(state, self, action, cause) || !canReach(state, self, action, cause)) return false;
  return !reaction?.counters || perceives(state, self, cause);
}

/** For `leaves-reach`, the mover must still stand in the last cell within reach. */
export function availableReactions(state: SimulationState, id: string, trigger: TriggerEvent): Action[] {
  const self = findCombatant(state, id);
  const cause = findCombatant(state, trigger.by);
  if (!self || !cause || self === cause) return [];
  const leaves = trigger.event === "leaves-reach";
  const options = self.profile.actions.filter((action) => {
    const rule = action.reaction;
    if (!rule || !isCalledFor(state, self, rule, trigger) || isNeedless(self, action)) return false;
    return !rule.when || meets(rule.when, { state, self, target: cause, action: trigger.action });
  });
  if ((options.length === 0 && !leaves) || self.hidden || !canReact(self, state.rules)) return [];
  if (leaves) options.push(...opportunityAttacks(self));
  return options.filter((action) => canAfford(self, action) && canAim(state, self, action, cause));
}

function stepFor(state: SimulationState, self: Combatant, action: Action, causeId: string): ActionStep {
  const { key, id, targeting } = action;
  const step = { type: "action", key, id, cost: "reaction" } as const;
  if (targeting.type === "teleport")
    return { ...step, targets: [], destination: landingBy(state, self, action, findCombatant(state, causeId)!) };
  if (targeting.type !== "area") return { ...step, targets: [targeting.type === "self" ? self.id : causeId] };
  const placement = emanationOf(boardOf(state.board), targeting.area, self);
  return { ...step, placement, targets: targetsInArea(state, self, action, placement).map((target) => target.id) };
}

function* counters(id: string, counter: Action, { by, action: spell }: TriggerEvent): Procedure<boolean> {
  const rule = counter.reaction?.counters;
  if (!rule) return false;
  if ("save" in rule) return !(yield* makesSave(by, rule.save, { sourceId: id, action: counter }));
  const level = spell?.spellLevel ?? 0;
  if (level <= (counter.spellLevel ?? 0)) return true;
  const formula = `1d20 + ${rule.checkBonus}`;
  const total = yield* ask("rollDice", { id, formula, label: message("Play.counterCheck") });
  return total >= COUNTERSPELL_BASE_DC + level;
}

function* redirect(id: string, feet: number): Procedure<string | undefined> {
  const state = yield* read();
  const self = findAlive(state, id);
  const ally = self && standInFor(state, self, feet);
  if (!ally) return undefined;
  yield* swapPlaces(self, ally);
  yield* report("Play.redirects", { name: self.name, ally: ally.name });
  return ally.id;
}

function* withAnswer(answers: Answers, id: string, action: Action, trigger: TriggerEvent): Procedure<Answers> {
  const { acBonus = 0, imposesDisadvantage = false, halvesDamage, reducesDamage } = action.reaction ?? {};
  const label = message("Play.damageReduction");
  const reduction = reducesDamage ? yield* ask("rollDice", { id, formula: reducesDamage, label }) : 0;
  const { catches, damageTypes, redirects } = action.reaction ?? {};
  return {
    stopped: catches && (yield* makesSave(id, catches, {})) ? damageTypes : answers.stopped,
    redirectedTo: redirects ? yield* redirect(id, redirects) : undefined,
    taken: [...answers.taken, { id, action }],
    acBonus: answers.acBonus + acBonus,
    disadvantage: answers.disadvantage || imposesDisadvantage,
    damageFactor: answers.damageFactor * (halvesDamage && !givesResistance(action) ? 0.5 : 1),
    damageReduction: answers.damageReduction + Math.max(0, reduction),
    countered: yield* counters(id, action, trigger),
  };
}

function isFoiled(
  { event, total = Infinity, ac = 0, critical, amount = Infinity }: TriggerEvent,
  answers: Answers,
): boolean {
  return event === "attacked" ? !critical && total < ac + answers.acBonus : answers.damageReduction >= amount;
}

/** An attack answers the attacker alone. Anything else falls on another enemy if the attacker is out of its reach. */
function* retort(id: string, key: string, causeId: string, turn?: TurnInPlay): Procedure {
  const state = yield* read();
  const [self, cause] = [findAlive(state, id), findAlive(state, causeId)];
  const action = self?.profile.actions.find((each) => each.key === key);
  if (!self || !action || !canAfford(self, action)) return;
  const others = action.attack ? [] : state.combatants;
  const target = [cause, ...others].find((each) => each?.hp && canAim(state, self, action, each));
  if (!target) return;
  yield* report("Play.usesOn", { name: self.name, action: nameOfAction(action), targets: [target.name] });
  yield* carryOut(id, action, stepFor(state, self, action, target.id), turn);
}

interface Offer {
  /** Who is asked, in order; by default everyone. */
  readonly reactors?: readonly string[];
  readonly only?: (action: Action) => boolean;
  readonly turn?: TurnInPlay;
}

/** Asks each creature that could react, and carries out what it chooses. */
export function* offerReactions(trigger: TriggerEvent, { reactors, only, turn }: Offer = {}): Procedure<Answers> {
  let answers = NO_ANSWERS;
  let state = yield* read();
  for (const id of reactors ?? state.combatants.map((creature) => creature.id)) {
    const barred = turn?.id === id && turn.slotsBarred;
    const options = availableReactions(state, id, trigger).filter(
      (option) => only?.(option) !== false && !(barred && spendsSlot(findCombatant(state, id)!, option)),
    );
    if (options.length === 0) continue;
    const key = yield* ask("chooseReaction", { id, trigger, options, state });
    // The answer may have taken a while.
    state = yield* read();
    const action = key === null ? undefined : availableReactions(state, id, trigger).find((now) => now.key === key);
    if (!action || !options.some((option) => option.key === key)) continue;

    const self = findCombatant(state, id)!;
    yield* ask("change", { id, change: { reactionUsed: true } });
    yield* report("Play.reacts", { name: self.name, action: nameOfAction(action) });
    const aim = action.reaction?.guards === undefined ? trigger.by : trigger.targets[0]!;
    const { result } = yield* carryOut(id, action, stepFor(state, self, action, aim), turn);
    const task = result === "done" && taskForGm(self, action);
    if (task) yield* ask("report", task);
    if (yield* alive(id)) {
      if (result === "refused") yield* ask("change", { id, change: { reactionUsed: false } });
      else if (result !== "countered") answers = yield* withAnswer(answers, id, action, trigger);
      const next = result === "done" && isFoiled(trigger, answers) ? action.reaction?.retort : undefined;
      if (next) yield* retort(id, next, trigger.by, turn);
    }
    const isSaved = trigger.event === "failed-save" && answers.taken.length > 0;
    if (answers.countered || answers.redirectedTo || isSaved) break;
    state = yield* read();
  }
  return answers;
}
