import * as kinds from "./tests/index.js";
import * as v from "valibot";
import type { AreaPlacement, Cover } from "../../board/types.js";
import type { Impact } from "../../model/ability.js";
import type { Schema, Shape } from "../../model/shapes.js";
import type { Combatant } from "../../model/state.js";
import type { ActionContext } from "../procedure/action-context.js";
import type { Blow } from "../procedure/impact.js";
import type { Procedure } from "../procedure/run.js";
import type { RolledDamage } from "../procedure/table.js";
import type { Situation } from "./requirement.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

/** What decides whether an impact takes hold. */
export type Test = MemberOf<typeof kinds>;

/** A test about to be made. */
export interface Trial {
  readonly context: ActionContext;
  readonly impact: Impact;
  readonly target: Combatant;
  readonly blow?: Blow;
  /** By how much the save of the enclosing impact failed. */
  readonly margin: number;
}

export interface TestResult {
  readonly holds: boolean;
  readonly margin?: number;
  /** The impact's damage, if the test has rolled it. */
  readonly rolled?: readonly RolledDamage[];
}

/** Where a test stands in its ability. */
export interface TestPlace {
  readonly impact: Impact;
  /** What walls and creatures give against the point of origin. */
  readonly cover?: Cover;
  /** Of the area, once it has been placed. */
  readonly placement?: AreaPlacement;
  /** The impact among whose outcomes it stands. */
  readonly enclosing?: TestPlace;
}

export interface TestMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  run(test: Shape<Of>, trial: Trial): Procedure<TestResult>;
  /** That the impact takes hold. */
  chance(test: Shape<Of>, situation: Situation, place: TestPlace): number;
}

export const testMechanic = mechanicsOfKinds<TestMechanic<Schema<Test>>>(() => kinds);

export function chanceToTakeHold(situation: Situation, place: TestPlace): number {
  const { test } = place.impact;
  return test ? testMechanic(test).chance(test, situation, place) : 1;
}
