/** Ends what the rules have put on a creature when a person does the thing that ends it. */
import type { Effect } from "../../model/effect.js";
import { endEffect } from "./effects.js";
import { alive } from "./look.js";
import type { Procedure } from "./run.js";
import { settle } from "./settle.js";
import { type Deed, endEffectsOn } from "../mechanics/endings/after.js";

/** Whether the rules applied an effect, and not a person, who would also see to its end. */
export type IsApplied = (bearerId: string, key: string) => boolean;

/** `revived`: it was healed from 0 HP. */
export type Lapse = Deed | "revived";

export function* afterLapse(id: string, lapse: Lapse, isApplied: IsApplied): Procedure {
  const bearer = yield* alive(id);
  if (!bearer) return;
  const effects: readonly Effect[] = bearer.effects.filter(({ key }) => isApplied(id, key));
  if (lapse !== "revived") yield* endEffectsOn({ ...bearer, effects }, lapse);
  else for (const effect of effects) if (effect.id === "unconscious") yield* endEffect(id, effect);
  yield* settle();
}
