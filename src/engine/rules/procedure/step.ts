import { message, type Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import { actionByKey } from "../economy/basic-actions.js";
import { nameOfAction } from "../creature/names.js";
import { spendAction } from "../economy/budget.js";
import { findCombatant } from "../creature/creature.js";
import { checkStep } from "../targeting/legality.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { DoorStep, TurnAction, TurnBudget } from "../../model/turn.js";
import { carryOut, spendsSlot } from "./action.js";
import { read, report } from "./look.js";
import { performMove } from "./move.js";
import { budgetAfterDoor, withDoorsOpened } from "../movement/doors.js";
import { ask, type Procedure } from "./run.js";
import { settle } from "./settle.js";
import { handOverRoutine } from "./hand-over.js";
import { springAmbushesSince } from "./ambush.js";

export interface StepResult {
  readonly budget: TurnBudget;
  /** Why nothing was done. */
  readonly refusal?: Message;
  /** Dice or other creatures have had a say, so the rest of the plan may no longer be the best. */
  readonly replan: boolean;
}

/** 2024 allows one spell slot in a turn. In 2014, a spell cast as a bonus action leaves only cantrips. */
function areSlotsBarred({ rules }: SimulationState, self: Combatant, budget: TurnBudget, current?: Action): boolean {
  return [...budget.done.map(({ key }) => actionByKey(self, rules, key)), current].some((action) => {
    if (action?.spellLevel === undefined) return false;
    return rules === "2024" ? spendsSlot(self, action) : action.cost === "bonus";
  });
}

/** Neither dice nor anyone's reaction can have a say in it. */
export function isForeseeable({ attack, impacts, maneuvers = [], spellLevel }: Action): boolean {
  const eventful = maneuvers.some((maneuver) => ["hide", "search", "escape", "release"].includes(maneuver));
  return !attack && impacts.length === 0 && spellLevel === undefined && !eventful;
}

/** What is behind a door may change the plan. */
function* openDoors({ id, name }: Combatant, { doors }: DoorStep, budget: TurnBudget): Procedure<StepResult> {
  yield* ask("openDoors", { id, doors });
  const { board } = yield* read();
  if (withDoorsOpened(board, doors) !== board)
    return { budget, refusal: message("Door.cannotOpen", { name }), replan: true };
  yield* report("Door.opens", { name });
  return { budget: budgetAfterDoor(budget), replan: true };
}

/** Checks one step of a turn against the table as it is now, and carries it out. */
export function* performStep(id: string, step: TurnAction, budget: TurnBudget): Procedure<StepResult> {
  if (step.type === "pass") return { budget, replan: false };
  const state = yield* read();
  const self = findCombatant(state, id);
  if (!self) return { budget, refusal: message("Play.gone"), replan: true };
  const refusal = checkStep(state, id, step, budget);
  if (refusal) return { budget, refusal, replan: true };

  if (step.type === "move") {
    const turn = { id, budget, slotsBarred: areSlotsBarred(state, self, budget) };
    const eventful = yield* performMove(state, self, step, turn);
    return { replan: (yield* settle()) || eventful, budget: turn.budget };
  }

  if (step.type === "door") {
    const opened = yield* openDoors(self, step, budget);
    if (!opened.refusal && (yield* springAmbushesSince(state, id))) yield* settle();
    return opened;
  }

  const action = actionByKey(self, state.rules, step.key)!;
  const turn = { id, budget, slotsBarred: areSlotsBarred(state, self, budget, action) };
  const { result, hit, killed } = yield* carryOut(id, action, step, turn);
  if (result === "refused") {
    return { budget, refusal: message("Play.refused", { action: nameOfAction(action) }), replan: true };
  }
  const spent = spendAction(state, self, action, step.targets, budget, { hit, killed });
  if (spent.routineLength === 1 && spent.done.at(-1)?.paid === "routine")
    yield* handOverRoutine(state, self, step.targets);
  const sprung = yield* springAmbushesSince(state, id, turn);
  // Only the impacts that really happened have used up their once-a-turn marks.
  return {
    budget: { ...spent, spentMarks: turn.budget.spentMarks },
    replan: (yield* settle()) || sprung || !isForeseeable(action),
  };
}
