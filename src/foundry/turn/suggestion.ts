import { message } from "../../engine/message.js";
import type { TurnPath } from "../../engine/planning/plan.js";
import { isStanding } from "../../engine/rules/creature.js";
import { checkStep } from "../../engine/rules/legality.js";
import { display, type PlanView, show } from "../display.js";
import { bothSidesStand, creatureIn, type FightView, readFight } from "../fight-state.js";
import { notify, warnOnce } from "../notices.js";
import { planView } from "../planner/planner.js";
import { pack } from "../planner/protocol.js";
import { showing } from "./session.js";
import { budgetOf, isCurrent, type Turn } from "./tracker.js";

let open: Turn | undefined;

/** The turn for which a suggestion is wanted, even if none could be made yet. */
export function openTurn(): Turn | undefined {
  return open && isCurrent(open) ? open : undefined;
}

export function closeSuggestion(): void {
  open = undefined;
  show({ suggestion: undefined, whyNot: undefined });
}

/**
 * Shows the best plan for what is left of an NPC's turn, or says why there is none. `picked` stays the chosen plan
 * while its next step is legal.
 */
export async function offerSuggestion(turn: Turn, picked?: TurnPath): Promise<PlanView | undefined> {
  const shown = open?.key === turn.key ? display().suggestion : undefined;
  open = turn;
  let suggestion: PlanView | undefined;
  try {
    const view = await readFight(turn.fight);
    for (const { id, why } of view.skipped) {
      if (id === turn.entrant.token?.uuid) notify("warning", why);
      else warnOnce(why);
    }
    if (shown && !picked && isUpToDate(shown, view, turn)) return (suggestion = shown);
    suggestion = await planFor(turn, view, picked);
    return suggestion;
  } finally {
    // The tracker may have moved on, or the GM closed the panel, while the planner worked.
    if (openTurn() === turn && suggestion !== display().suggestion) show({ suggestion, whyNot: undefined });
  }
}

function isUpToDate({ state, budget }: PlanView, view: FightView, turn: Turn): boolean {
  return JSON.stringify([pack(state), budget]) === JSON.stringify([pack(view.state), budgetOf(turn)]);
}

async function planFor(turn: Turn, view: FightView, picked?: TurnPath): Promise<PlanView | undefined> {
  const id = turn.entrant.token?.uuid;
  if (!id || view.skipped.some((entry) => entry.id === id)) return undefined;
  const creature = creatureIn(view, id);
  const { name } = creature;
  if (!isStanding(creature)) return undefined;
  if (!bothSidesStand(view.state)) return void notify("info", message("Table.oneSideLeft"));
  if (creature.profile.actions.length === 0) warnOnce(message("Table.noActions", { name }));

  const budget = budgetOf(turn);
  const plan = await showing("thinking", message("Table.status.thinking", { name }), () =>
    planView("turn", view, id, { budget }),
  );
  if (plan.result.morale) warnOnce(message(`Table.morale.${plan.result.morale}`, { name }));
  const next = picked?.steps[0];
  return next && !checkStep(view.state, id, next, budget) ? { ...plan, chosen: picked } : plan;
}
