import { list, oneOf } from "../../../model/shapes.js";
import { LANDSCAPES } from "../../../model/vocabulary.js";
import { negatable } from "../requirement-parts.js";
import type { RequirementMechanic } from "../requirement.js";

/** The fight is in one of these. */
const schema = negatable("landscape", { among: list(oneOf(LANDSCAPES)) });

export const mechanic: RequirementMechanic<typeof schema> = {
  schema,
  fixed: true,
  holds: ({ among }, { state }) => among.some((each) => each === state.options.landscape),
};
