import { kind } from "../../../model/shapes.js";
import type { EndingMechanic } from "../ending.js";
import { meets } from "../requirement.js";
import { lazy } from "../../../model/lazy.js";

/** The bearer no longer meets these requirements. */
const schema = kind("unless", { holds: lazy("requirements") });

export const mechanic: EndingMechanic<typeof schema> = {
  schema,
  hasCome: ({ holds }, { state, bearer }) => !meets(holds, { state, self: bearer, target: bearer }),
};
