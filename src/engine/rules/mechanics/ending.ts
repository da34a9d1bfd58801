import * as kinds from "./endings/index.js";
import * as v from "valibot";
import type { Effect } from "../../model/effect.js";
import type { Schema, Shape } from "../../model/shapes.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Procedure } from "../procedure/run.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

export type Ending = MemberOf<typeof kinds>;

export interface Borne {
  readonly state: SimulationState;
  readonly bearer: Combatant;
  readonly effect: Effect;
}

/** Each says whether the effect ends now. An ending that has none of them exports what the rules call instead. */
export interface EndingMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  /** As the bearer's turn ends, before anything runs out. */
  afterOwnTurn?(ending: Shape<Of>, borne: Borne): Procedure<boolean>;
  /** As anyone's turn starts or ends. */
  atTurnEdge?(ending: Shape<Of>, borne: Borne, turnId: string, edge: "start" | "end"): Procedure<boolean>;
  /** After every step. */
  hasCome?(ending: Shape<Of>, borne: Borne): boolean;
}

export const endingMechanic = mechanicsOfKinds<EndingMechanic<Schema<Ending>>>(() => kinds);
