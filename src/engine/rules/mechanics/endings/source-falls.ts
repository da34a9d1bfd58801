import * as v from "valibot";
import { boardOf } from "../../../board/board.js";
import { amount, flag, kind } from "../../../model/shapes.js";
import { canAct } from "../../creature/effective-stats.js";
import { findAlive } from "../../procedure/look.js";
import type { EndingMechanic } from "../ending.js";

/** The source of the effect dies or leaves the fight. */
const schema = kind("sourceFalls", {
  /** It is enough that the source is incapacitated. */
  incapacitated: flag,
  /** Or that it is more than this many feet from the bearer. */
  beyond: v.optional(amount),
});

export const mechanic: EndingMechanic<typeof schema> = {
  schema,
  hasCome({ incapacitated, beyond }, { state, bearer, effect: { sourceId } }) {
    if (state.elsewhere?.includes(sourceId!)) return beyond !== undefined;
    const source = findAlive(state, sourceId);
    if (source && beyond !== undefined && boardOf(state.board).distance(source, bearer) > beyond) return true;
    return sourceId !== undefined && (!source || (incapacitated === true && !canAct(source)));
  },
};
