import type { EffectTemplate } from "../../../model/effect.js";
import { ofKind } from "../../../model/parts.js";
import { kind } from "../../../model/shapes.js";
import type { EndingMechanic } from "../ending.js";

/** The source stops concentrating. The table's `endConcentration` removes the effect. */
const schema = kind("concentration", {});

export const mechanic: EndingMechanic<typeof schema> = { schema };

export function needsConcentration({ ends }: Pick<EffectTemplate, "ends">): boolean {
  return ofKind(ends, "concentration") !== undefined;
}
