/** One step of a plan at the table: paid for, logged and undoable. */
import { type Message, message, TacticianError } from "../../engine/message.js";
import { actionByKey } from "../../engine/rules/economy/basic-actions.js";
import { spendAction } from "../../engine/rules/economy/budget.js";
import { walkPath } from "../../engine/rules/movement/walk-path.js";
import { isAt } from "../../engine/rules/procedure/move.js";
import type { StepResult } from "../../engine/rules/procedure/step.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import type { MoveStep, TurnAction, TurnBudget } from "../../engine/model/turn.js";
import { creatureIn, readFight } from "../fight/read-fight.js";
import { changeBudget, saveRecord } from "../fight/record.js";
import { exists } from "../fight/session.js";
import type { Fight } from "../host/host.js";
import { causeOf } from "../notices.js";
import { runResumable } from "./resumable.js";
import { bareStep, nameOfStep } from "./steps.js";
import type { Session } from "../fight/controller.js";

/** What the host has refused in a run, so that it is not planned again. */
export interface Refusals {
  readonly actions: string[];
  movement: boolean;
}

interface StepToPlay {
  /** Names the budget in the fight's record, and the group for undo. */
  readonly key: string;
  readonly title: Message;
  readonly state: SimulationState;
  readonly creature: Combatant;
  readonly step: TurnAction;
  readonly budget: TurnBudget;
  /** What this step is refused is added. */
  readonly refused: Refusals;
  readonly onUndo: () => void;
}

/** Answers with what is left of the turn, and whether the rest of the plan may no longer be the best. */
export function playStep(
  session: Session,
  { key, title, state, creature, step, budget, refused, onUndo }: StepToPlay,
): Promise<{ budget: TurnBudget; replan: boolean }> {
  const { controller, fight, lines } = session;
  const { id, name } = creature;
  const tell = (text: Message): void => {
    lines.push(text);
    controller.notices.add("warning", text);
  };
  const onBlocked = (moverId: string): void => {
    if (moverId !== id) return;
    refused.movement = true;
    tell(message("Table.blocked", { name }));
  };
  const stepName = nameOfStep(state, id, step);
  const names = { step: message("Table.played.step", { step: stepName, name }), turn: title };
  return controller.history.record({ group: key, id, names }, async () => {
    controller.history.onUndo(message("Table.undoLabel.budget"), () => {
      onUndo();
      return Promise.resolve(true);
    });
    try {
      // If an action fails halfway it stays paid for, so that it is not made twice.
      changeBudget(fight, key, budgetAfter(state, creature, step, budget));
      const work = { kind: "step", id, key, step: bareStep(step), budget, name: stepName } as const;
      const outcome = (await runResumable(session, work, { onBlocked })) as StepResult;
      if (outcome.refusal) {
        if (step.type === "action") refused.actions.push(step.id);
        else refused.movement = true;
        tell(message("Table.refused", { name, why: outcome.refusal }));
      }
      return { budget: outcome.budget, replan: outcome.replan || !!outcome.refusal || refused.movement };
    } catch (error) {
      // The client that has taken over finishes the step.
      if (session.tenure.aborted && exists(fight)) throw error;
      // The cause that the GM needs is the first one.
      if (step.type === "move") await chargeWalked(fight, { key, state, creature, step, budget }).catch(console.warn);
      const text = message("Table.stepFailed", { name, why: causeOf(error) });
      lines.push(text);
      throw new TacticianError(text);
    }
  });
}

/** A walk that has failed costs only as far as the creature came. */
async function chargeWalked(
  fight: Fight,
  {
    key,
    state,
    creature,
    step,
    budget,
  }: Pick<StepToPlay, "key" | "state" | "creature" | "budget"> & { step: MoveStep },
): Promise<void> {
  const now = creatureIn(await readFight(fight), creature.id);
  const path = step.path.slice(0, step.path.findLastIndex((cell) => isAt(now, cell)) + 1);
  const walk = walkPath(state, creature, { ...step, path }, budget, true);
  changeBudget(fight, key, "budget" in walk ? walk.budget : budget);
  await saveRecord(fight);
}

function budgetAfter(state: SimulationState, creature: Combatant, step: TurnAction, budget: TurnBudget): TurnBudget {
  if (step.type === "move") {
    const walk = walkPath(state, creature, step, budget);
    return "budget" in walk ? walk.budget : budget;
  }
  const action = step.type === "action" && actionByKey(creature, state.rules, step.key);
  return action ? spendAction(state, creature, action, step.targets, budget) : budget;
}
