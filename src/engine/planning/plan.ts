import type { GridPosition } from "../board/types.js";
import type { Message } from "../message.js";
import type { Temperament } from "../model/state.js";
import type { TurnAction, TurnBudget } from "../model/turn.js";
import type { Terms } from "../scoring/terms.js";
import type { Weights } from "../scoring/weights.js";

/** An action to use, a creature to aim at, or both in one step. */
export interface Insistence {
  readonly actionId?: string;
  readonly targetId?: string;
}

export interface TurnPath {
  /** Ends with a `pass` only when there is no other step. */
  readonly steps: readonly TurnAction[];
  readonly finalCell: GridPosition;
  /** The sum of `terms`. */
  readonly totalValue: number;
  readonly terms: Terms;
  /** One line, as a GM would say it. */
  readonly reason: Message;
}

/** Everyone that the steps aim at or catch, in order. */
export function targetsOf(steps: readonly TurnAction[]): string[] {
  return steps.flatMap((step) => (step.type === "action" ? step.targets : []));
}

export interface TurnExplorationResult {
  readonly bestPath: TurnPath;
  /** Up to two plans that differ from the best in substance, best first. */
  readonly alternatives: readonly TurnPath[];
  /** Why the best plan beats the first of those. */
  readonly motive?: Message;
  /** The steps of `keep` with today's odds, reason and score, or why they can no longer be taken. */
  readonly kept?: TurnPath | { readonly refusal: Message };
  readonly temperament: Temperament;
  /** Set when morale has broken. The plan then runs away, or does nothing. */
  readonly morale?: "flees" | "yields";
  readonly candidatesEvaluated: number;
  readonly candidatesPruned: number;
}

/** Plain data, so that it can be posted to a worker. */
export interface ExploreOptions {
  /** What is left of the turn; all of it by default. */
  readonly budget?: TurnBudget;
  /** Candidates projected below this share of the best are dropped. */
  readonly threshold?: number;
  /** No pruning and no limit on work. */
  readonly exhaustive?: boolean;
  /** How many alternatives to keep alive; 2 by default. */
  readonly alternatives?: number;
  /** Only plans that use this action, or aim at this creature: the answer to "why not?". */
  readonly insist?: Insistence;
  /** Steps that were chosen earlier, to be judged beside the best plan. */
  readonly keep?: readonly TurnAction[];
  /** Replaces some of the temperament's weights. */
  readonly weights?: Partial<Weights>;
}
