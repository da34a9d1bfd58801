import type { Action } from "../model/action.js";
import type { Combatant, SimulationState } from "../model/state.js";
import type { TurnAction, TurnBudget } from "../model/turn.js";
import type { Impact } from "../model/ability.js";
import type { TriggerEvent } from "../model/event.js";

export interface Intention {
  /** A `pass` ends the turn. The policy is asked again when they run out, or when dice have had a say. */
  readonly steps: readonly TurnAction[];
  /** The creature flees or yields, so it no longer counts as fighting. */
  readonly givesUp?: boolean;
}

/** How one side plays. It sees the table, and never the dice. */
export interface Policy {
  /** Gives a creature its temperament before the fight. */
  enlist?(creature: Combatant): Combatant;
  plan(state: SimulationState, id: string, budget: TurnBudget): Intention;
  /** Whether the rest of its plan is as good as it was, now that the dice of this step have fallen. By default it is not. */
  holdsTo?(rest: readonly TurnAction[], step: TurnAction, before: SimulationState, after: SimulationState): boolean;
  react(state: SimulationState, id: string, trigger: TriggerEvent, options: readonly Action[]): Action | null;
  /** Whether to spend a Legendary Resistance. */
  resist(state: SimulationState, id: string, sourceId: string, impact: Impact): boolean;
}

export const PASS: TurnAction = { type: "pass" };
