import type { EffectTemplate } from "../../../model/effect.js";
import { imposes } from "../../../model/parts.js";
import { kind, oneOf, type Shape } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { endEffect } from "../../procedure/effects.js";
import type { Procedure } from "../../procedure/run.js";
import type { EndingMechanic } from "../ending.js";

/** The bearer takes damage, attacks, casts a spell, or is attacked. */
const schema = kind("after", { deed: oneOf(["damaged", "attacks", "casts", "attacked"]) });

export const mechanic: EndingMechanic<typeof schema> = { schema };

export type Deed = Shape<typeof schema>["deed"];

export function endsAfter({ ends }: Pick<EffectTemplate, "ends">, deed: Deed): boolean {
  return ends.some((ending) => ending.kind === "after" && ending.deed === deed);
}

/** Takes the bearer as it was before the deed, so that an effect which the deed itself brought stays. */
export function* endEffectsOn(bearer: Combatant, deed: Deed): Procedure {
  const givesAway = deed === "attacks" || deed === "casts";
  for (const effect of bearer.effects) {
    if (endsAfter(effect, deed) || (givesAway && imposes(effect, "hiding"))) yield* endEffect(bearer.id, effect);
  }
}
