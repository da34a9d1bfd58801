import { list, text } from "../../../model/shapes.js";
import { isInForm } from "../../creature/effective-stats.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** Self is in one of these forms. */
const schema = negatable("inForm", { forms: list(text) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ forms }, { self }) => isInForm(self, forms),
};
