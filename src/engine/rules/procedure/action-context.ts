import type { AreaPlacement } from "../../board/types.js";
import type { Message } from "../../message.js";
import type { Action } from "../../model/action.js";
import type { SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import type { RolledDamage } from "./table.js";
import type { Impact } from "../../model/ability.js";
import type { Answers, TriggerEvent } from "../../model/event.js";

/** The turn in progress, as far as one step has got with it. */
export interface TurnInPlay {
  readonly id: string;
  budget: TurnBudget;
  /** The edition's limit on spells in a turn forbids its creature a spell slot for a reaction. */
  readonly slotsBarred: boolean;
}

/** An event, while abilities answer it. */
export interface Answering {
  readonly event: TriggerEvent;
  answers: Answers;
}

/** One use of an action, or one firing of a trait or zone: what all of its impacts share. */
export interface ActionContext {
  /** The creature that it comes from. */
  readonly id: string;
  /** The id of the action, trait or effect, against which a save can grant immunity. */
  readonly causeId: string;
  readonly name: string | Message;
  readonly action?: Action;
  readonly placement?: AreaPlacement;
  readonly turn?: TurnInPlay;
  readonly answering?: Answering;
  /** For an effect's ability: the creature that applied the effect. */
  readonly sourceId?: string;
  /** The table as it began. It strikes all at once, so a target that it kills has still given cover to the next. */
  readonly before?: SimulationState;
  /** Damage and healing without an attack roll are rolled once for all targets. */
  readonly rolled: Map<Impact, readonly RolledDamage[]>;
  /** The `oncePerTurn` marks that are spent. */
  readonly spentMarks: Set<string>;
}

export function newActionContext(facts: Omit<ActionContext, "rolled" | "spentMarks">): ActionContext {
  const spent = facts.turn?.id === facts.id ? facts.turn.budget.spentMarks : [];
  return { ...facts, rolled: new Map(), spentMarks: new Set(spent) };
}
