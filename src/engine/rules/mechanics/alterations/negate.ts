import { flag, kind } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** The event comes to nothing: the spell fails, the attack is lost or misses, the save succeeds, or the creature keeps 1 HP. */
const schema = kind("negate", {
  /** The caster keeps its slot. */
  refunds: flag,
});

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  softens: true,
  apply: ({ refunds }) => immediately({ negated: true, refunds }),
};
