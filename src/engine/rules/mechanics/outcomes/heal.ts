import { formula, kind } from "../../../model/shapes.js";
import { heal } from "../../procedure/vitality.js";
import { type OutcomeMechanic, rolledFor } from "../outcome.js";

/** The target regains HP. */
const schema = kind("heal", { formula });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  rolls: ({ formula }) => [{ formula, type: "healing" }],
  perform: (outcome, landing) => heal(landing.id, rolledFor(outcome, "healing", landing)),
};
