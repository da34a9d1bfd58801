import { kind } from "../../../model/shapes.js";
import { immediately } from "../../procedure/run.js";
import type { AlterationMechanic } from "../alteration.js";

/** The attack roll has disadvantage. */
export const schema = kind("disadvantage", {});

export const mechanic: AlterationMechanic<typeof schema> = {
  apply: () => immediately({ disadvantage: true }),
};
