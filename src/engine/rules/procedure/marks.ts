import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import { alive } from "./look.js";
import { ask, type Procedure } from "./run.js";

/** Damage of a type since the creature's last turn. */
export const HURT = "hurt:";
/** A zone has affected the creature in this turn. */
export const ZONED = "zone:";
/** A once-a-round action since the creature's last turn began. */
export const USED = "used:";

/** The creature has used this reaction or area in this fight. A spell is the same at every level. */
export const shownMark = ({ id, key, spellLevel }: Action): string => `shown:${spellLevel ? id : key}`;

/** Followed by the damage that the creature has dealt in its turn to the source of an effect. */
export const DEALT_TO_SOURCE = "strained:";

/** Followed by what the dice have decided for a compelled turn: a heading from 1 to 8, or a creature's id. */
export const WHIM = "whim:";

/** Followed by the damage that a creature with several heads has taken in this turn. */
export const TAKEN_THIS_TURN = "taken:";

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

/** What follows the prefix in the creature's mark. */
export function noteOf({ marks }: Combatant, prefix: string): string | undefined {
  return marks?.find((mark) => mark.startsWith(prefix))?.slice(prefix.length);
}

export function* setNote(id: string, prefix: string, note: string | number): Procedure {
  const creature = yield* alive(id);
  if (!creature) return;
  const others = creature.marks?.filter((mark) => !mark.startsWith(prefix)) ?? [];
  yield* ask("change", { id, change: { marks: [...others, prefix + note] } });
}
