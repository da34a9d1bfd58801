import { list } from "../../../model/shapes.js";
import { negatable } from "../requirement-parts.js";
import { meets, type RequirementMechanic } from "../requirement.js";
import { lazy } from "../../../model/lazy.js";

/** All the requirements of at least one option hold. */
const schema = negatable("any", { options: list(lazy("requirements")) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  holds: ({ options }, situation) => options.some((option) => meets(option, situation)),
};
