import type { AreaPlacement } from "../../../board/types.js";
import type { EffectTemplate } from "../../../model/effect.js";
import { ofKind } from "../../../model/parts.js";
import { kind } from "../../../model/shapes.js";
import { applyEffect } from "../../procedure/effects.js";
import type { OutcomeMechanic } from "../outcome.js";
import { lazy } from "../../../model/lazy.js";

/** The target bears an effect. */
const schema = kind("effect", { effect: lazy("effect") });

export const mechanic: OutcomeMechanic<typeof schema> = {
  schema,
  perform: ({ effect }, { id, context }) => applyEffect(id, placed(effect, context.placement), context.id),
};

/** A lasting area stays where the action was aimed. */
export function placed(effect: EffectTemplate, placement: AreaPlacement | undefined): EffectTemplate {
  const zone = placement && ofKind(effect.modifiers, "zone");
  if (!zone || zone.area.shape === "emanation") return effect;
  const area = zone.area.shape === "wall" ? placement.area : zone.area;
  const put = { ...zone, placement: { ...placement, area } };
  return { ...effect, modifiers: effect.modifiers?.map((modifier) => (modifier === zone ? put : modifier)) };
}
