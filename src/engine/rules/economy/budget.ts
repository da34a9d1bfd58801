import { boardOf } from "../../board/board.js";
import type { Action, ActionRequirement, Maneuver, RoutineSlot } from "../../model/action.js";
import { findCombatant } from "../creature/creature.js";
import { ADJACENT } from "../creature/nearness.js";
import { slotFor } from "./routines.js";
import { isSilenced, isVerbal } from "../creature/speech.js";
import { compulsionOn, hasFeature, isInForm, speedOf, statsOf, takesTurn } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { DoneAction, TurnBudget } from "../../model/turn.js";
import type { Edition, MovementMode, Spend } from "../../model/vocabulary.js";
import { routinesOf } from "../creature/heads.js";

const HASTE_MANEUVERS = ["dash", "disengage", "hide"];

/** Every field is named, here and in `budgetAfter`: a spread that adds one gives each copy a shape of its own, which is slow. */
export function freshBudget(kind: TurnBudget["kind"] = "turn"): TurnBudget {
  return {
    kind,
    actions: 1,
    bonus: kind === "turn",
    feetMoved: 0,
    dashes: 0,
    extraFeet: 0,
    mustApproach: false,
    oddDiagonal: false,
    disengaged: false,
    interacted: undefined,
    runUp: undefined,
    done: [],
    routineLength: 0,
    spentMarks: [],
  };
}

export function feetLeft(creature: Combatant, mode: MovementMode, budget: TurnBudget, rules: Edition): number {
  const speed = speedOf(creature, mode, rules);
  if (speed === 0 || !(takesTurn(creature, rules) || compulsionOn(creature, rules))) return 0;
  const own = budget.kind === "turn" ? speed * (1 + budget.dashes) : 0;
  return Math.max(0, own + budget.extraFeet - budget.feetMoved);
}

/** Half its speed. */
function feetToStand(creature: Combatant, rules: Edition): number {
  return speedOf(creature, "walk", rules) / 2;
}

export function canPay(creature: Combatant, spends: readonly Spend[] | undefined): boolean {
  if (spends) for (const { resource, amount } of spends) if ((creature.resources[resource] ?? 0) < amount) return false;
  return true;
}

/** The mark of an action that is used once a round. */
export function usedMark(action: Action): string {
  return `used:${action.id}`;
}

/** The mark of an action that is used once a fight. */
export function spentMark(action: Action): string {
  return `spent:${action.id}`;
}

/** Whether the creature has what the action spends, and is allowed to use it. */
export function canAfford(creature: Combatant, action: Action): boolean {
  if (creature.unavailable?.includes(action.id) || !canPay(creature, action.spends)) return false;
  if (action.oncePerRound && creature.marks?.includes(usedMark(action))) return false;
  if (action.oncePerFight && creature.marks?.includes(spentMark(action))) return false;
  if (action.spellLevel === undefined) return true;
  return !hasFeature(creature, "no-spells") && !(isVerbal(action) && isSilenced(creature));
}

function actionDone(creature: Combatant, { key }: DoneAction): Action | undefined {
  return creature.profile.actions.find((action) => action.key === key);
}

/** 2014: after a bonus-action spell, only a cantrip of one action. 2024: one slot a turn. */
function keepsSpellLimit(creature: Combatant, action: Action, budget: TurnBudget, rules: Edition): boolean {
  if (action.spellLevel === undefined || budget.done.length === 0) return true;
  const spells = [action];
  for (const done of budget.done) {
    const earlier = actionDone(creature, done);
    if (earlier?.spellLevel !== undefined) spells.push(earlier);
  }
  if (rules === "2024") {
    const takesSlot = (spell: Action) =>
      spell.spends?.some(({ resource }) => creature.profile.resources[resource]?.kind === "slot");
    return spells.filter(takesSlot).length <= 1;
  }
  return (
    !spells.some((spell) => spell.cost === "bonus") ||
    spells.every((spell) => spell.cost === "bonus" || spell.spellLevel === 0)
  );
}

function matchesRequirement(
  prior: Action | undefined,
  done: DoneAction,
  wanted: ActionRequirement,
  action: Action,
  targets?: readonly string[],
): boolean {
  if (!prior) return false;
  if (wanted.ids && !wanted.ids.includes(prior.id)) return false;
  if (wanted.attackKind && prior.attack?.kind !== wanted.attackKind) return false;
  if (wanted.weapon && !prior.attack?.weapon) return false;
  if (wanted.properties && !wanted.properties.every((property) => prior.properties?.includes(property))) return false;
  if (wanted.sameTarget && targets && !targets.every((id) => done.targets.includes(id))) return false;
  if (wanted.otherItem && (prior.source?.itemId ?? prior.id) === (action.source?.itemId ?? action.id)) return false;
  return wanted.outcome === "hit" ? done.hit !== false : wanted.outcome !== "kill" || done.killed !== false;
}

/** Whether an earlier action of the turn allows this one. An outcome that is not yet known may still come true. */
function isPrepared(
  state: SimulationState,
  creature: Combatant,
  action: Action,
  wanted: ActionRequirement,
  budget: TurnBudget,
  targets?: readonly string[],
): boolean {
  return budget.done.some(
    (done) =>
      matchesRequirement(actionDone(creature, done), done, wanted, action, targets) &&
      (!wanted.besideTarget || !targets || areNeighbours(state, done.targets[0], targets[0])),
  );
}

function areNeighbours(state: SimulationState, ...ids: (string | undefined)[]): boolean {
  const [first, second] = ids.map((id) => findCombatant(state, id));
  return !!first && !!second && first !== second && boardOf(state.board).distance(first, second) <= ADJACENT;
}

export interface Payment {
  readonly paid: DoneAction["paid"];
  /** It uses up one of the budget's actions. */
  readonly takesAction: boolean;
  /** The slot of the Multiattack that it fills. */
  readonly slot?: RoutineSlot;
}

function routineSlot(
  creature: Combatant,
  action: Action,
  earlier: readonly DoneAction[],
  targets?: readonly string[],
): RoutineSlot | undefined {
  const { multiattack, character } = creature.profile;
  if (multiattack.length === 0 || (earlier.length > 0 && hasFeature(creature, "slowed"))) return undefined;
  const uses = [...earlier, { key: action.key, targets }];
  let conditional: RoutineSlot | undefined;
  for (const routine of routinesOf(creature)) {
    const slot = isInForm(creature, routine.forms) ? slotFor(routine, uses, character) : undefined;
    if (slot && !slot.afterHit) return slot;
    conditional ??= slot;
  }
  return conditional;
}

export function openRoutine({ done, routineLength }: TurnBudget): readonly DoneAction[] {
  return routineLength === 0 ? [] : done.filter(({ paid }) => paid === "routine").slice(-routineLength);
}

function hasteAllows(creature: Combatant, action: Action, budget: TurnBudget): boolean {
  if (!hasFeature(creature, "hasted") || budget.done.some(({ paid }) => paid === "haste")) return false;
  return action.attack?.weapon === true || HASTE_MANEUVERS.includes(action.id);
}

/** Free follow-ups to the same thing are alternatives, and a turn has room for one of them. */
function isSameChoice(creature: Combatant, done: DoneAction, action: Action): boolean {
  const wanted = action.requires?.priorAction;
  if (done.key === action.key || !wanted || done.paid !== "free") return done.key === action.key;
  return JSON.stringify(actionDone(creature, done)?.requires?.priorAction) === JSON.stringify(wanted);
}

function payOnTurn(
  state: SimulationState,
  creature: Combatant,
  action: Action,
  budget: TurnBudget,
  targets?: readonly string[],
): Payment | undefined {
  const { cost } = action;
  const slowed = statsOf(creature).features.has("slowed");
  const continued = budget.routineLength > 0 ? routineSlot(creature, action, openRoutine(budget), targets) : undefined;
  if (continued) return { paid: "routine", takesAction: false, slot: continued };
  if (cost === "bonus" && !action.routineOnly) {
    const isBarred = (slowed && budget.actions === 0) || hasFeature(creature, "no-bonus-actions");
    return budget.bonus && !isBarred ? { paid: cost, takesAction: false } : undefined;
  }
  if (cost === "free" && !action.routineOnly) {
    return budget.done.some((done) => isSameChoice(creature, done, action))
      ? undefined
      : { paid: cost, takesAction: false };
  }
  if (cost === "movement") {
    const feet = feetToStand(creature, state.rules);
    return feet > 0 && feetLeft(creature, "walk", budget, state.rules) >= feet
      ? { paid: cost, takesAction: false }
      : undefined;
  }
  if (cost !== "action" && !action.routineOnly) return undefined;
  // Haste's action is the narrower one, so a maneuver takes it first and an attack last.
  const hasted = !action.routineOnly && hasteAllows(creature, action, budget);
  const free = budget.actions > 0 && !(slowed && !budget.bonus);
  if (hasted && (!free || !action.attack)) return { paid: "haste", takesAction: false };
  if (!free) return undefined;
  const slot = routineSlot(creature, action, [], targets);
  if (slot) return { paid: "routine", takesAction: true, slot };
  return action.routineOnly ? undefined : { paid: "action", takesAction: true };
}

/** How the budget pays for an action, or `undefined` if it cannot. Without `targets`, any target is assumed. */
export function paymentFor(
  state: SimulationState,
  creature: Combatant,
  action: Action,
  budget: TurnBudget,
  targets?: readonly string[],
): Payment | undefined {
  const wanted = action.requires?.priorAction;
  if (wanted && !isPrepared(state, creature, action, wanted, budget, targets)) return undefined;
  if (action.takesFeet && feetLeft(creature, "walk", budget, state.rules) < action.takesFeet) return undefined;
  if (action.oncePerFight && budget.done.some(({ key }) => key === action.key)) return undefined;
  const followsUp = action.cost === "free" && wanted !== undefined;
  if (budget.kind !== "turn" && !followsUp) {
    return action.cost === budget.kind && budget.actions > 0 ? { paid: action.cost, takesAction: true } : undefined;
  }
  const payment = payOnTurn(state, creature, action, budget, targets);
  return payment && keepsSpellLimit(creature, action, budget, state.rules) ? payment : undefined;
}

/** The budget after an action. One that the budget cannot pay for, such as a reaction, leaves it as it is. */
export function spendAction(
  state: SimulationState,
  creature: Combatant,
  action: Action,
  targets: readonly string[],
  budget: TurnBudget,
  outcome: Pick<DoneAction, "hit" | "killed"> = {},
): TurnBudget {
  const payment = paymentFor(state, creature, action, budget, targets);
  return payment
    ? budgetAfter(
        state,
        creature,
        action,
        { key: action.key, targets, paid: payment.paid, ...outcome },
        payment,
        budget,
      )
    : budget;
}

/** The same, for a payment that is already known. */
export function budgetAfter(
  state: SimulationState,
  creature: Combatant,
  action: Action,
  done: DoneAction,
  { paid, takesAction }: Payment,
  budget: TurnBudget,
): TurnBudget {
  const does = (maneuver: Maneuver) => action.maneuvers?.includes(maneuver) === true;
  const stillOpen = takesAction ? 0 : budget.routineLength;
  return {
    kind: budget.kind,
    actions: budget.actions - (takesAction ? 1 : 0) + (does("extra-action") ? 1 : 0),
    bonus: budget.bonus && paid !== "bonus",
    feetMoved: budget.feetMoved + (paid === "movement" ? feetToStand(creature, state.rules) : (action.takesFeet ?? 0)),
    dashes: budget.dashes + (does("dash") ? 1 : 0),
    extraFeet: budget.extraFeet + (action.movement?.feet ?? 0),
    mustApproach: budget.mustApproach || action.movement?.approach === true,
    oddDiagonal: budget.oddDiagonal,
    disengaged: budget.disengaged || does("disengage") || action.movement?.safe === true,
    interacted: budget.interacted,
    runUp: undefined,
    done: [...budget.done, done],
    routineLength: stillOpen + (paid === "routine" ? 1 : 0),
    spentMarks: budget.spentMarks,
  };
}
