import * as kinds from "./requirements/index.js";
import * as v from "valibot";
import type { Impact } from "../../model/ability.js";
import type { Action } from "../../model/action.js";
import type { Answers, TriggerEvent } from "../../model/event.js";
import type { Schema, Shape } from "../../model/shapes.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { TurnBudget } from "../../model/turn.js";
import type { AbilityScore, RollMode } from "../../model/vocabulary.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

/** An ability's "if". It is not called a condition, which in the game is something like being prone. */
export type Requirement = MemberOf<typeof kinds>;

/** All of them must hold. An interface, since `any` holds requirements in turn. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Requirements extends ReadonlyArray<Requirement> {}

export interface Situation {
  readonly state: SimulationState;
  /** The owner of the ability, or the bearer of the effect. */
  readonly self: Combatant;
  /** The other creature. */
  readonly target: Combatant;
  readonly action?: Action;
  readonly budget?: TurnBudget;
  /** Of the attack roll. */
  readonly mode?: RollMode;
  /** Of the saving throw, and what it is against. */
  readonly ability?: AbilityScore;
  readonly impact?: Impact;
  /** The creature that applied the effect being tested. */
  readonly sourceId?: string;
  /** What the ability answers, and what has been done to that so far. */
  readonly event?: TriggerEvent;
  readonly answers?: Answers;
  /** In a branch: the damage that the blow has dealt. */
  readonly dealt?: number;
  /** Asks about a typical round, so that the answer must depend on neither positions nor HP. */
  readonly typical?: boolean;
}

export interface RequirementMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  holds(requirement: Shape<Of>, situation: Situation): boolean;
  /** No step of a plan changes it, so the search's bounds may rely on it. */
  readonly fixed?: boolean;
}

const mechanicOf = mechanicsOfKinds<RequirementMechanic<Schema<Requirement>>>(() => kinds);

export function meets(requirements: Requirements | undefined, situation: Situation): boolean {
  if (!requirements) return true;
  for (const requirement of requirements) {
    if (mechanicOf(requirement).holds(requirement, situation) === (requirement.not ?? false)) return false;
  }
  return true;
}

/** Whether they can still come to hold in this turn. */
export function mayMeet(requirements: Requirements | undefined, situation: Situation): boolean {
  return meets(
    requirements?.filter((requirement) => mechanicOf(requirement).fixed),
    situation,
  );
}
