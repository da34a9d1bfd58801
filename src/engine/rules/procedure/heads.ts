/** Heads that are cut off and grow again. */
import type { Combatant } from "../../model/state.js";
import { statsOf } from "../creature/effective-stats.js";
import { HEADS, headsOf } from "../creature/heads.js";
import { alive, report } from "./look.js";
import { addMark, dropMarks, hasMark, noteOf, setNote, TAKEN_THIS_TURN } from "./marks.js";
import type { Procedure } from "./run.js";
import { heal } from "./vitality.js";

/** Followed by the heads that have died since the creature's last turn. */
const SEVERED = "severed:";
/** Since its last turn, it has taken damage that keeps its heads from growing. */
const CAUTERISED = "cauterised";

/** Whether the creature has lost its last head. */
export function* severHeads(creature: Combatant, amount: number, damageTypes: readonly string[]): Procedure<boolean> {
  const { heads } = statsOf(creature);
  if (!heads?.severedBy) return false;
  const { id, name } = creature;
  if (heads.regrows?.unless.some((type) => damageTypes.includes(type))) yield* addMark(id, CAUTERISED);
  const before = Number(noteOf(creature, TAKEN_THIS_TURN) ?? 0);
  yield* setNote(id, TAKEN_THIS_TURN, before + amount);
  if (before >= heads.severedBy || before + amount < heads.severedBy) return false;
  const count = headsOf(creature) - 1;
  yield* setNote(id, HEADS, count);
  yield* setNote(id, SEVERED, Number(noteOf(creature, SEVERED) ?? 0) + 1);
  yield* report("Play.losesHead", { name, count });
  return count === 0;
}

export function* regrowHeads(id: string): Procedure {
  const self = yield* alive(id);
  const regrows = self && statsOf(self).heads?.regrows;
  if (!regrows) return;
  const grown = hasMark(self, CAUTERISED) || self.hp <= 0 ? 0 : regrows.each * Number(noteOf(self, SEVERED) ?? 0);
  yield* dropMarks(id, SEVERED);
  yield* dropMarks(id, CAUTERISED);
  if (grown === 0) return;
  const count = headsOf(self) + grown;
  yield* setNote(id, HEADS, count);
  yield* report("Play.growsHeads", { name: self.name, count });
  yield* heal(id, (regrows.heals ?? 0) + grown * (regrows.healsEach ?? 0));
}
