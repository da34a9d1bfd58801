import type { ExploreOptions } from "../../engine/planning/plan.js";
import { freshBudget } from "../../engine/rules/budget.js";
import type { PlanView } from "../display.js";
import { creatureIn, type FightView } from "../fight-state.js";
import { type Lane, WorkerLine } from "./line.js";

export const planner = new WorkerLine();

export async function planView(
  lane: Lane,
  view: FightView,
  id: string,
  options: ExploreOptions = {},
): Promise<PlanView> {
  creatureIn(view, id);
  const { state, map } = view;
  const result = await planner.ask(lane, "plan", state, { id, options });
  return { state, map, id, budget: options.budget ?? freshBudget(), result, chosen: result.bestPath };
}
