import * as v from "valibot";
import { lazy } from "../../../model/lazy.js";
import { kind, whole } from "../../../model/shapes.js";
import { savingThrowSchema } from "../../../model/vocabulary.js";
import { applyEffect } from "../../procedure/effects.js";
import { ask } from "../../procedure/run.js";
import type { EndingMechanic } from "../ending.js";
import { repeatSave } from "./save.js";

/** One more saving throw, at the end of a turn of the bearer. The effect ends either way, and a failure brings a worse one. */
const schema = kind("worsens", {
  save: savingThrowSchema,
  into: lazy("effect"),
  /** The ends of its turns that pass before the save: 1 for an effect that it gains in its own turn. */
  wait: v.optional(whole(0)),
});

export const mechanic: EndingMechanic<typeof schema> = {
  schema,
  *afterOwnTurn(ending, borne) {
    const { save, into, wait = 0 } = ending;
    const { bearer, effect } = borne;
    if (wait > 0) {
      const ends = effect.ends.map((each) => (each === ending ? { ...ending, wait: wait - 1 } : each));
      yield* ask("updateEffect", { id: bearer.id, key: effect.key, ends });
      return false;
    }
    // The worse effect comes first, since a concentration that nothing depends on would end.
    if (!(yield* repeatSave(save, borne, into))) yield* applyEffect(bearer.id, into, effect.sourceId ?? bearer.id);
    return true;
  },
};
