import type { Board } from "../../board/board.js";
import type { Action } from "../../model/action.js";
import type { EffectiveStats } from "../creature/effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { ModifierEffect } from "../../model/added-modifier.js";

/** One attack roll about to be made by `self`. */
export interface ModifierContext {
  readonly state: SimulationState;
  readonly board: Board;
  readonly self: Combatant;
  readonly target: Combatant;
  readonly action: Action;
  readonly selfStats: EffectiveStats;
  readonly targetStats: EffectiveStats;
  /** Feet. */
  readonly distance: number;
  /** The question is about a typical round: the positions mean nothing, and `distance` is assumed. */
  readonly typical: boolean;
}

export interface ModifierEvaluator {
  readonly id: string;
  /** It looks only at both creatures' effective stats, the action, the edition and `distance`, so it also holds for a typical round. */
  readonly positionFree?: boolean;
  evaluate(context: ModifierContext): ModifierEffect | readonly ModifierEffect[] | undefined;
}
