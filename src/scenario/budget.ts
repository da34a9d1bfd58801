/** Between a scenario's `budget` and what the engine has left of a turn, in both directions. */
import { freshBudget } from "../engine/rules/economy/budget.js";
import type { SimulationState } from "../engine/model/state.js";
import type { TurnBudget } from "../engine/model/turn.js";
import type { Scenario, ScenarioBudget } from "./format.js";
import { floorOfScenario, raised } from "./heights.js";
import { cellOf, positionOf } from "./map.js";

/** `undefined` where the turn has not begun. */
export function budgetFromScenario(scenario: Scenario, state: SimulationState): TurnBudget | undefined {
  if (!scenario.budget) return undefined;
  const { runUp, ...left } = scenario.budget;
  return {
    ...freshBudget(left.kind),
    ...left,
    ...(runUp && { runUp: raised(positionOf(runUp), -floorOfScenario(scenario, state)) }),
  };
}

/** A table's budget can name a target that has left the fight; a scenario's cannot. */
export function scenarioBudgetOf({ runUp, done, ...left }: TurnBudget, ids: ReadonlySet<string>): ScenarioBudget {
  return {
    ...left,
    done: done.map((action) => ({ ...action, targets: action.targets.filter((id) => ids.has(id)) })),
    runUp: runUp && cellOf(runUp),
  };
}
