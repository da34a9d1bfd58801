/** What the pruned search leaves out before it scores anything, because a near twin stays in. */
import type { Body } from "../../board/types.js";
import type { Action } from "../../model/action.js";
import { reachOf } from "../../rules/movement/opportunity.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { effectKeyOf } from "../../scoring/estimate/effect-key.js";
import { postOf } from "../../scoring/orders.js";
import type { Proposal, TurnCandidate } from "./candidate.js";
import type { Arrival } from "../paths/flood.js";
import { CLOSE_QUARTERS, CREATURES_WATCHED } from "./tuning.js";

/** Keeps every other cell of every other row, and all those at the start, at the rim and near an enemy or a post. */
export function thinOut(ends: readonly Arrival[], appraisal: Appraisal, limit: number): Arrival[] {
  const { board, self, enemies, state } = appraisal;
  const post = postOf(appraisal);
  const near: Body[] = [...enemies.slice(0, CREATURES_WATCHED), ...(post ? [post.body] : [])];
  const isNotable = (place: Body) => near.some((other) => board.distance(place, other) <= CLOSE_QUARTERS);
  return ends.filter(({ place, previous, feet }) => {
    const { position } = place;
    const evenColumn = ((position.x - self.position.x) & 1) === 0;
    const evenRow = ((position.y - self.position.y) & 1) === 0;
    if (!previous || (evenColumn && evenRow)) return true;
    if (feet + state.board.cellFeet > limit && (evenColumn || evenRow || !board.isOpen)) return true;
    return (place.notable ??= isNotable(place));
  });
}

/** Leaves out each casting of a spell that does no more than one from a lower slot. */
export function withoutSpareSlots(actions: readonly Action[]): Action[] {
  const outdoes = (lower: Action, higher: Action) =>
    lower.id === higher.id &&
    (lower.spellLevel || Infinity) < higher.spellLevel! &&
    lower.cost === higher.cost &&
    lower.source?.activityId === higher.source?.activityId &&
    effectKeyOf(lower.impacts) === effectKeyOf(higher.impacts) &&
    effectKeyOf(lower.targeting) === effectKeyOf(higher.targeting);
  return actions.filter((action) => !action.spellLevel || !actions.some((other) => outdoes(other, action)));
}

/**
 * Proposals that cost and reach the same vie with each other. A first step may go for any target, since that decides
 * where the turn is spent, so there each target has a list of its own. So has one that the plan has already hurt, which
 * a bound does not see.
 */
export function shortlistOf({ aim, projection }: TurnCandidate, { action, target }: Proposal): string {
  const apart = target && (!aim || projection.outcomes.has(target.id));
  return `${action.cost}${reachOf(action)}${apart ? target.id : ""}`;
}
