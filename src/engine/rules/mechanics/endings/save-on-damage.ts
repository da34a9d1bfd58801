import * as v from "valibot";
import { ofKind } from "../../../model/parts.js";
import { kind, oneOf } from "../../../model/shapes.js";
import type { Combatant } from "../../../model/state.js";
import { savingThrowSchema } from "../../../model/vocabulary.js";
import { areAllies, findCombatant } from "../../creature/creature.js";
import { endEffect } from "../../procedure/effects.js";
import { read } from "../../procedure/look.js";
import type { Procedure } from "../../procedure/run.js";
import type { EndingMechanic } from "../ending.js";
import { repeatSave } from "./save.js";

/** A saving throw each time that the bearer takes damage. */
const schema = kind("saveOnDamage", {
  save: savingThrowSchema,
  /** Only damage from the effect's source and its allies, or only from anything but the source. By default, any. */
  from: v.optional(oneOf(["sourceSide", "others"])),
});

export const mechanic: EndingMechanic<typeof schema> = { schema };

/** Takes the bearer as it was before the blow's other outcomes, so that an effect which the blow brings is not tried. */
export function* repeatSavesOnDamage(bearer: Combatant, byId: string): Procedure {
  for (const effect of bearer.effects) {
    const ending = ofKind(effect.ends, "saveOnDamage");
    if (!ending) continue;
    const state = yield* read();
    const [source, by] = [findCombatant(state, effect.sourceId), findCombatant(state, byId)];
    const isSourceSide = !!source && !!by && by.id !== bearer.id && areAllies(source, by);
    if (ending.from === "others" ? byId === effect.sourceId : ending.from === "sourceSide" && !isSourceSide) continue;
    if (yield* repeatSave(ending.save, { state, bearer, effect })) yield* endEffect(bearer.id, effect);
  }
}
