import * as kinds from "./modifiers/index.js";
import * as v from "valibot";
import type { Schema, Shape } from "../../model/shapes.js";
import type { ActiveRules, OpenStats } from "../creature/effective-stats.js";
import { mechanicsOfKinds, type MemberOf } from "./kinds.js";

/** Something that holds for as long as a creature bears a trait or an effect. */
export type Modifier = MemberOf<typeof kinds>;

export interface ModifierMechanic<Of extends v.GenericSchema> {
  readonly schema: Of;
  /** Runs once for each set of effects. The rules and the odds then read only the sums. */
  addTo(stats: OpenStats, modifier: Shape<Of>, origin: ActiveRules): unknown;
}

export const modifierMechanic = mechanicsOfKinds<ModifierMechanic<Schema<Modifier>>>(() => kinds);
