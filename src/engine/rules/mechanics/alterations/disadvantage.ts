import { kind } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** The attack roll has disadvantage. */
const schema = kind("disadvantage", {});

export const mechanic: AlterationMechanic<typeof schema> = {
  schema,
  apply: () => immediately({ disadvantage: true }),
};
