import { amount, kind } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** The damage is multiplied by this. */
const schema = kind("scaleDamage", { factor: amount });

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  softens: true,
  apply: ({ factor }, { answers }) => immediately({ damageFactor: answers.damageFactor * factor }),
};
