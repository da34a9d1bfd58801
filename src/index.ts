/** The package's public surface: read a position, plan a turn, and put the reasons into words. */
export { type Language, textOf } from "./cli/texts.js";
export type { BoardData, GridPosition } from "./engine/board/types.js";
export { type Message, TacticianError } from "./engine/message.js";
export { exploreTurn } from "./engine/planning/explorer.js";
export type { ExploreOptions, TurnExplorationResult, TurnPath } from "./engine/planning/plan.js";
export type { Action } from "./engine/model/action.js";
export type { CombatProfile } from "./engine/model/profile.js";
export type { Combatant, SimulationState } from "./engine/model/state.js";
export type { TurnAction, TurnBudget } from "./engine/model/turn.js";
export { budgetFromScenario } from "./scenario/budget.js";
export type { Scenario } from "./scenario/format.js";
export { parseScenario } from "./scenario/parse.js";
export { stateFromScenario } from "./scenario/state.js";
