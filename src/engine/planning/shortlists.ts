/** What the pruned search leaves out before it scores anything, because a near twin stays in. */
import type { Body } from "../board/types.js";
import type { Action } from "../rules/action.js";
import type { Appraisal } from "../scoring/appraisal.js";
import type { Label } from "./flood.js";

/** Feet from a creature within which every cell counts: reach, cover and flanking change from one to the next. */
const CLOSE_QUARTERS = 10;
/** Only the nearest creatures are looked at for that. */
const CREATURES_WATCHED = 8;

/** Keeps every other cell of every other row, and all those at the start, at the rim and near an enemy or a post. */
export function thinOut(
  ends: readonly Label[],
  { board, self, enemies, allies, state }: Appraisal,
  limit: number,
): Label[] {
  const { guard, hold } = self.orders ?? {};
  const near: Body[] = [
    ...enemies.slice(0, CREATURES_WATCHED),
    ...allies.filter(({ id }) => id === guard),
    ...(hold ? [{ position: hold, span: 1 }] : []),
  ];
  return ends.filter(({ place, previous, feet }) => {
    const { position } = place;
    const [evenColumn, evenRow] = [(position.x - self.position.x) % 2 === 0, (position.y - self.position.y) % 2 === 0];
    if (!previous || (evenColumn && evenRow)) return true;
    if (feet + state.board.cellFeet > limit && (evenColumn || evenRow || !board.isOpen)) return true;
    const body = { position, span: self.span };
    return (place.notable ??= near.some((enemy) => board.distance(body, enemy) <= CLOSE_QUARTERS));
  });
}

/** Of the slot levels of one spell, keeps the cheapest two and the strongest. */
export function withoutMiddleSlots(actions: readonly Action[]): Action[] {
  const levels = new Map<string, number[]>();
  const spellOf = ({ id, cost, source }: Action) => `${id}|${cost}|${source?.activityId}`;
  for (const action of actions) {
    if (action.spellLevel) levels.set(spellOf(action), [...(levels.get(spellOf(action)) ?? []), action.spellLevel]);
  }
  return actions.filter((action) => {
    const { spellLevel } = action;
    const all = spellLevel ? levels.get(spellOf(action))! : [];
    return !spellLevel || spellLevel <= Math.min(...all) + 1 || spellLevel === Math.max(...all);
  });
}
