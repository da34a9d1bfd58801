import type { AreaPlacement, GridPosition, Line } from "../board/types.js";
import type { Message } from "../message.js";
import type { Cost } from "./action.js";
import type { Condition, MovementMode, RollMode } from "./vocabulary.js";

export interface TargetOdds {
  readonly targetId: string;
  /** For an attack roll. */
  readonly hitChance?: number;
  readonly mode?: RollMode;
  /** The chance that the target fails the first saving throw or contest. */
  readonly failChance?: number;
  /** The first condition that the step can leave it with, and the chance of that. */
  readonly rider?: { readonly condition: Condition; readonly chance: number };
  /** With critical hits and resistances, before the cap at remaining HP. */
  readonly expectedDamage: number;
  readonly expectedHealing: number;
  /** The chance that it is at 0 HP after this step, counting the earlier steps of the plan. */
  readonly dropChance: number;
  /** What changed the roll, such as Pack Tactics or half cover. */
  readonly modifiers: readonly Message[];
}

/** A `jump` is a step off a ledge and the fall that follows. */
export type StepMode = MovementMode | "jump";

export interface MoveStep {
  readonly type: "move";
  /** Every cell entered. */
  readonly path: readonly GridPosition[];
  /** How it sets out. Where the ground calls for another mode on the way, the rules take that. */
  readonly mode: StepMode;
  /** Whomever it grapples comes along. */
  readonly drags?: boolean;
  /** Filled in by the planner: the movement spent, and who gets an opportunity attack. */
  readonly feet?: number;
  readonly provokes?: readonly string[];
}

export interface ActionStep {
  readonly type: "action";
  readonly key: string;
  readonly id: string;
  readonly cost: Cost;
  /** For an area, everyone caught. A creature is named once for each dart or ray. */
  readonly targets: readonly string[];
  readonly placement?: AreaPlacement;
  /** Where a teleport ends. */
  readonly destination?: GridPosition;
  /** Filled in by the planner, once for each distinct target. */
  readonly odds?: readonly TargetOdds[];
}

export interface DoorStep {
  readonly type: "door";
  /** The door that is opened, or both leaves of a double one. */
  readonly doors: readonly Line[];
  readonly cost: "free" | "action";
}

export type TurnAction = MoveStep | ActionStep | DoorStep | { readonly type: "pass" };

export interface DoneAction {
  readonly key: string;
  readonly targets: readonly string[];
  /** What paid for it. Every attack of one Multiattack has `routine`; `haste` is the action that Haste adds. */
  readonly paid: Cost | "routine" | "haste";
  /** Unknown while planning. */
  readonly hit?: boolean;
  readonly killed?: boolean;
}

/** What is left of a turn. Plain data, never changed in place. */
export interface TurnBudget {
  /** A legendary or lair turn allows one action of that cost, and only the movement that it grants. */
  readonly kind: "turn" | "legendary" | "lair";
  readonly actions: number;
  readonly bonus: boolean;
  readonly feetMoved: number;
  readonly dashes: number;
  /** Feet granted by actions such as Aggressive. */
  readonly extraFeet: number;
  /** The rest of the turn's movement may not end farther from the enemy. */
  readonly mustApproach: boolean;
  /** An odd number of diagonals has been moved, for the alternating rules. */
  readonly oddDiagonal: boolean;
  readonly disengaged: boolean;
  /** The turn's free interaction with an object is spent. */
  readonly interacted?: boolean;
  readonly done: readonly DoneAction[];
  /** How many of the last entries of `done` that were paid as `routine` belong to a Multiattack that is still open. */
  readonly routineLength: number;
  /** The `oncePerTurn` marks that are spent. */
  readonly spentMarks: readonly string[];
  /** Where the move just made began, for a charge. */
  readonly runUp?: GridPosition;
}
