import { type Message, message } from "../../engine/message.js";
import { isUp } from "../../engine/rules/creature/creature.js";
import { areBothSidesUp, creatureIn, type FightView, readFight } from "../fight/read-fight.js";
import type { FightController } from "../fight/controller.js";
import { budgetOf, type Turn } from "../fight/tracker.js";
import { type PlanView, versionOf } from "../worker/planner.js";
import { planWithChoice } from "./choice.js";

/** Shows the plan for what is left of an NPC's turn, or says why there is none. */
export async function offerSuggestion(controller: FightController, turn: Turn): Promise<PlanView | undefined> {
  controller.changeTurn(turn, { stage: "open" });
  try {
    const view = await readFight(turn.fight);
    for (const { id, why } of view.skipped) {
      if (id === turn.entrant.token?.uuid) controller.notices.add("warning", why);
      else controller.notices.warnOnce(why);
    }
    const shown = controller.openTurn?.plan;
    if (shown?.version === versionOf(view.state, budgetOf(turn))) return shown;
    const plan = await planFor(controller, turn, view);
    showPlan(controller, turn, plan);
    return plan;
  } catch (error) {
    showPlan(controller, turn, undefined);
    throw error;
  }
}

/** The tracker may have moved on, or the GM closed the panel, while the planner worked. */
export function showPlan(controller: FightController, turn: Turn, plan: PlanView | undefined): void {
  if (controller.openTurn) controller.changeTurn(turn, { plan, whyNot: undefined });
}

export function dropChoice(controller: FightController, turn: Turn, why: Message): void {
  controller.changeTurn(turn, { choice: undefined });
  controller.notices.add("warning", message("Table.choiceLapsed", { name: turn.name, why }), { fleeting: true });
}

async function planFor(controller: FightController, turn: Turn, view: FightView): Promise<PlanView | undefined> {
  const { notices } = controller;
  const id = turn.entrant.token?.uuid;
  if (!id || view.skipped.some((entry) => entry.id === id)) return undefined;
  const creature = creatureIn(view, id);
  const { name } = creature;
  if (!isUp(creature)) return undefined;
  if (!areBothSidesUp(view.state)) return void notices.add("info", message("Table.oneSideLeft"));
  if (creature.profile.actions.length === 0) notices.warnOnce(message("Table.noActions", { name }));

  const choice = controller.turnState?.choice;
  const { plan, lapse } = await controller.during("thinking", message("Table.status.thinking", { name }), () =>
    planWithChoice(view, id, { budget: budgetOf(turn) }, choice),
  );
  // The GM may have picked another plan while the planner worked.
  if (controller.turnState?.choice !== choice) return planFor(controller, turn, view);
  if (lapse) dropChoice(controller, turn, lapse);
  if (plan.result.morale) notices.warnOnce(message(`Table.morale.${plan.result.morale}`, { name }));
  return plan;
}
