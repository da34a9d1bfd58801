import { kind, list, text } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** No damage of these types, or of `ALL`, is taken. */
const schema = kind("stopDamage", { types: list(text) });

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  softens: true,
  apply: ({ types }, { answers }) => immediately({ stopped: [...answers.stopped, ...types] }),
};
