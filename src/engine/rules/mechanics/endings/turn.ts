import { extent, kind, oneOf } from "../../../model/shapes.js";
import { findAlive } from "../../procedure/look.js";
import { ask } from "../../procedure/run.js";
import type { EndingMechanic } from "../ending.js";

/** The `count`th such moment after the effect was applied. "Until the end of its next turn" has a count of 1. */
const schema = kind("turn", { of: oneOf(["source", "bearer"]), edge: oneOf(["start", "end"]), count: extent });

export const mechanic: EndingMechanic<typeof schema> = {
  schema,
  *atTurnEdge(ending, { state, bearer, effect }, turnId, edge) {
    // An effect whose source has died or left runs out on its bearer's turns instead.
    const { sourceId } = effect;
    const bySource = ending.of === "source" && (findAlive(state, sourceId) ?? state.elsewhere?.includes(sourceId!));
    if (ending.edge !== edge || (bySource ? sourceId : bearer.id) !== turnId) return false;
    if (ending.count <= 1) return true;
    const ends = effect.ends.map((each) => (each === ending ? { ...ending, count: ending.count - 1 } : each));
    yield* ask("updateEffect", { id: bearer.id, key: effect.key, ends });
    return false;
  },
};
