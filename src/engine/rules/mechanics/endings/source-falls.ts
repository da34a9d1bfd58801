import { flag, kind } from "../../../model/shapes.js";
import { canAct } from "../../creature/effective-stats.js";
import { findAlive } from "../../procedure/look.js";
import type { EndingMechanic } from "../ending.js";

/** The source of the effect dies or leaves the fight. */
export const schema = kind("sourceFalls", {
  /** It is enough that the source is incapacitated. */
  incapacitated: flag,
});

export const mechanic: EndingMechanic<typeof schema> = {
  hasCome({ incapacitated }, { state, effect: { sourceId } }) {
    const source = findAlive(state, sourceId);
    return sourceId !== undefined && (!source || (incapacitated === true && !canAct(source)));
  },
};
