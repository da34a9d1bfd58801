import type { ExploreOptions, TurnExplorationResult, TurnPath } from "../../engine/planning/plan.js";
import { freshBudget } from "../../engine/rules/economy/budget.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { TurnBudget } from "../../engine/model/turn.js";
import { creatureIn, type FightView } from "../fight/read-fight.js";
import type { SceneMap } from "../scene/scene-map.js";
import { type Lane, WorkerLine } from "./line.js";
import { pack } from "./protocol.js";

/** A plan, with all that it takes to draw and explain it. The unread items are in the creature's profile. */
export interface PlanView {
  readonly state: SimulationState;
  readonly map: SceneMap;
  /** The UUID of the token that acts. */
  readonly id: string;
  readonly budget: TurnBudget;
  /** Of the table that it was made for. */
  readonly version: string;
  readonly result: TurnExplorationResult;
  /** The path that "run" plays: the best one, unless the GM has picked another. */
  readonly chosen: TurnPath;
}

export const planner = new WorkerLine();

/** The same for as long as nothing has changed that a plan could depend on. */
export function versionOf(state: SimulationState, budget?: TurnBudget): string {
  return JSON.stringify([pack(state), budget]);
}

export async function planView(
  lane: Lane,
  view: FightView,
  id: string,
  options: ExploreOptions = {},
): Promise<PlanView> {
  creatureIn(view, id);
  const { state, map } = view;
  const { budget = freshBudget() } = options;
  const result = await planner.ask(lane, "plan", state, { id, options });
  return { state, map, id, budget, version: versionOf(state, budget), result, chosen: result.bestPath };
}
