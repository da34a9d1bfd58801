import { kind } from "../../../model/shapes.js";
import { applyNested } from "../../procedure/impact.js";
import type { OutcomeMechanic } from "../outcome.js";
import { lazy } from "../../../model/lazy.js";

/** A further impact, with requirements and a test of its own. */
const schema = kind("branch", { impact: lazy("impact") });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: ({ impact }, landing) => applyNested(impact, landing),
  forks: ({ impact }) => [{ chance: 1, impact }],
};
