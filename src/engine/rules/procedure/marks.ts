import type { Combatant } from "../../model/state.js";
import { alive } from "./look.js";
import { ask, type Procedure } from "./run.js";

/** Damage of a type since the creature's last turn. */
export const HURT = "hurt:";
/** A zone has affected the creature in this turn. */
export const ZONED = "zone:";
/** A once-a-round action since the creature's last turn began. */
export const USED = "used:";

/** Followed by the damage that the creature has dealt in its turn to the source of an effect. */
export const DEALT_TO_SOURCE = "strained:";

export function hasMark(creature: Combatant, mark: string): boolean {
  return creature.marks?.includes(mark) ?? false;
}

export function* addMark(id: string, mark: string): Procedure {
  const creature = yield* alive(id);
  if (!creature || hasMark(creature, mark)) return;
  yield* ask("change", { id, change: { marks: [...(creature.marks ?? []), mark] } });
}

export function* dropMarks(id: string, prefix: string): Procedure {
  const marks = (yield* alive(id))?.marks;
  if (!marks?.some((mark) => mark.startsWith(prefix))) return;
  yield* ask("change", { id, change: { marks: marks.filter((mark) => !mark.startsWith(prefix)) } });
}
