import * as kinds from "./outcomes/index.js";
import * as v from "valibot";
import type { Impact } from "../../model/ability.js";
import { ofKind } from "../../model/parts.js";
import type { Schema, Shape } from "../../model/shapes.js";
import type { DamagePart } from "../../model/vocabulary.js";
import type { ActionContext } from "../procedure/action-context.js";
import type { Blow } from "../procedure/impact.js";
import { Injury } from "../procedure/injury.js";
import type { Procedure } from "../procedure/run.js";
import type { RolledDamage } from "../procedure/table.js";
import type { Situation } from "./requirement.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

export type Outcome = MemberOf<typeof kinds>;

/** An impact that has come to one creature, after all the damage of its blow. */
export interface Landing {
  readonly context: ActionContext;
  /** The creature that it falls on. */
  readonly id: string;
  readonly impact: Impact;
  readonly rolled: readonly RolledDamage[];
  readonly injury: Injury;
  readonly blow?: Blow;
  /** By how much its save failed. */
  readonly margin: number;
}

/** Impacts of which at most one happens. */
export type Fork = readonly { readonly chance: number; readonly impact: Impact }[];

export interface OutcomeMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  /** Dice that the host rolls as the impact's one damage roll. */
  rolls?(outcome: Shape<Of>): readonly DamagePart[];
  perform?(outcome: Shape<Of>, landing: Landing): Procedure;
  /** The odds of the impacts that it holds. */
  forks?(outcome: Shape<Of>): Fork;
  /** A reaction is offered only if each of its outcomes is. */
  isPossible?(outcome: Shape<Of>, situation: Situation): boolean;
}

export const outcomeMechanic = mechanicsOfKinds<OutcomeMechanic<Schema<Outcome>>>(() => kinds);

/** Healing has the type `healing`, and temporary HP `temphp`. */
export function diceIn({ outcomes }: Impact): DamagePart[] {
  return outcomes.flatMap((outcome) => outcomeMechanic(outcome).rolls?.(outcome) ?? []);
}

/** A host adds up the dice of one type, so the first outcome of its kind gets them all. */
export function rolledFor(outcome: Outcome, type: string, { impact, rolled }: Landing): number {
  if (ofKind(impact.outcomes, outcome.kind) !== outcome) return 0;
  return rolled.reduce((sum, part) => sum + (part.type === type ? part.amount : 0), 0);
}
