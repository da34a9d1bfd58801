import * as kinds from "./alterations/index.js";
import * as v from "valibot";
import type { Ability } from "../../model/ability.js";
import type { Answers, TriggerEvent } from "../../model/event.js";
import { allOfKind } from "../../model/parts.js";
import type { Schema, Shape } from "../../model/shapes.js";
import { nodesOf } from "../odds/nodes.js";
import type { Procedure } from "../procedure/run.js";
import type { Situation } from "./requirement.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

/** A change to the event that an ability answers. */
export type Alteration = MemberOf<typeof kinds>;

export interface AlterationMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  /** `id` is the ability's owner. */
  apply(
    change: Shape<Of>,
    answering: { id: string; event: TriggerEvent; answers: Answers },
  ): Procedure<Partial<Answers>>;
  isPossible?(change: Shape<Of>, situation: Situation): boolean;
  /** It lessens damage, and so has to come before it. */
  readonly softens?: boolean;
}

export const alterationMechanic = mechanicsOfKinds<AlterationMechanic<Schema<Alteration>>>(() => kinds);

/** However deep they lie. */
export function alterationsOf({ impacts }: Ability): Alteration[] {
  return nodesOf(impacts).flatMap(({ impact }) => allOfKind(impact.outcomes, "alter").map(({ change }) => change));
}
