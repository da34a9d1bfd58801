import { kind, signed } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** A bonus to AC against this one attack. A bonus that lasts is an effect. */
const schema = kind("armor", { bonus: signed });

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  apply: ({ bonus }, { answers }) => immediately({ acBonus: answers.acBonus + bonus }),
};
