/** A swallower that is hurt badly enough from within, in one turn, may have to give up what it has swallowed. */
import { makesSave } from "./d20.js";
import { endEffect } from "./effects.js";
import { alive, read } from "./look.js";
import { addMark, dropMarks } from "./marks.js";
import type { Procedure } from "./run.js";

/** Followed by the damage that a swallowed creature has dealt to its swallower in this turn. */
const STRAINED = "strained:";

function* strainDealtBy(id: string): Procedure<number> {
  const mark = (yield* alive(id))?.marks?.find((each) => each.startsWith(STRAINED));
  return Number(mark?.slice(STRAINED.length) ?? 0);
}

export function* strain(swallowerId: string, id: string, amount: number): Procedure {
  if (!(yield* alive(id))?.effects.some(({ ends, sourceId }) => ends.strain && sourceId === swallowerId)) return;
  const total = amount + (yield* strainDealtBy(id));
  yield* dropMarks(id, STRAINED);
  yield* addMark(id, STRAINED + total);
}

/** At the end of the swallowed creature's turn. A failed save frees everyone inside. */
export function* disgorge(id: string): Procedure {
  const { ends, sourceId } = (yield* alive(id))?.effects.find((effect) => effect.ends.strain) ?? {};
  if (!ends?.strain || sourceId === undefined) return;
  const dealt = yield* strainDealtBy(id);
  yield* dropMarks(id, STRAINED);
  const save = { abilities: ["con"], dc: ends.strain.dc, half: false } as const;
  if (dealt < ends.strain.damage || (yield* makesSave(sourceId, save, { sourceId: id }))) return;
  for (const { id: inside, effects } of (yield* read()).combatants) {
    for (const effect of effects)
      if (effect.ends.strain && effect.sourceId === sourceId) yield* endEffect(inside, effect);
  }
}
