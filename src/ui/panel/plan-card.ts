import type { TurnPath } from "../../engine/planning/plan.js";
import { actionsOf, nameOfAction } from "../../engine/rules/economy/basic-actions.js";
import { combatantOf } from "../../engine/rules/creature/creature.js";
import type { Display } from "../../foundry/display.js";
import type { PlanView } from "../../foundry/worker/planner.js";
import { findToken, localize } from "../../foundry/host/host.js";
import { choices } from "../choices.js";
import { orderLines, tokenEntries } from "../token-names.js";
import { say, signed, written } from "../wording.js";
import { scoreTable } from "./score-table.js";
import { stepLines } from "./step-lines.js";

/** The plans that can be previewed and chosen. A row of the panel names one by its index here. */
export function plansOnOffer({ result }: PlanView, whyNot: Display["whyNot"]): TurnPath[] {
  return [result.bestPath, ...result.alternatives, ...(whyNot?.path ? [whyNot.path] : [])];
}

function offer(view: PlanView, path: TurnPath, index: number): object {
  return { index, reason: localize(path.reason), score: signed(path.totalValue), best: path === view.result.bestPath };
}

function whyNotCard(view: PlanView, whyNot: Display["whyNot"]): object {
  const { state, id, chosen, result } = view;
  const actions = actionsOf(combatantOf(state, id), state.rules).filter(({ cost }) =>
    view.budget.kind === "turn" ? !["reaction", "legendary", "lair"].includes(cost) : cost === view.budget.kind,
  );
  const names = new Map(actions.map((action) => [action.id, written(nameOfAction(action))]));
  const targets = state.combatants.flatMap((creature) => (creature.dead ? [] : (findToken(creature.id) ?? [])));
  const origin = findToken(id);
  return {
    actions: choices([["", say("WhyNot.anyAction")], ...names], whyNot?.insist.actionId),
    targets: choices(
      [["", say("WhyNot.anyTarget")], ...(origin ? tokenEntries(targets, origin) : [])],
      whyNot?.insist.targetId,
    ),
    impossible: whyNot !== undefined && !whyNot.path,
    answer: whyNot?.path && {
      ...offer(view, whyNot.path, result.alternatives.length + 1),
      table: scoreTable([chosen, whyNot.path]),
    },
  };
}

export function planCard({ state, id, budget, result, chosen }: PlanView): object {
  return {
    name: combatantOf(state, id).name,
    tags: [
      say(`Temperament.${result.temperament}`),
      ...(budget.kind === "turn" ? [] : [say(`Step.Cost.${budget.kind}`)]),
      ...(result.morale ? [say(`Panel.Morale.${result.morale}`)] : []),
      ...orderLines(combatantOf(state, id).orders),
    ],
    reason: localize(chosen.reason),
    motive: chosen === result.bestPath && result.motive && localize(result.motive),
    steps: stepLines(state, id, chosen.steps),
  };
}

/** The chosen plan's score, and the plans that it was weighed against. */
export function weighingCard(view: PlanView, whyNot: Display["whyNot"]): object {
  const { result, chosen } = view;
  return {
    // With nothing left to choose between, a score would explain nothing.
    spent: result.alternatives.length === 0 && chosen.steps.every(({ type }) => type === "pass"),
    score: signed(chosen.totalValue),
    table: scoreTable([chosen]),
    others: plansOnOffer(view, undefined).flatMap((path, index) => (path === chosen ? [] : [offer(view, path, index)])),
    whyNot: whyNotCard(view, whyNot),
  };
}
