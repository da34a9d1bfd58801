/** What follows from the number of a creature's heads, and from its extra reactions. */
import type { Routine } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import type { Edition } from "../../model/vocabulary.js";
import { canReact, statsOf } from "./effective-stats.js";

/** Each is followed by a number: the heads that it has, and the extra reactions that it has taken since its turn began. */
export const HEADS = "heads:";
export const REACTED = "used:reactions:";

/** No turn could be planned with more bites than this. */
const MOST_BITES = 20;

function countOf({ marks }: Combatant, prefix: string): number | undefined {
  const mark = marks?.find((each) => each.startsWith(prefix));
  return mark === undefined ? undefined : Number(mark.slice(prefix.length));
}

export function headsOf(creature: Combatant): number {
  return countOf(creature, HEADS) ?? statsOf(creature).heads?.count ?? 1;
}

/** Its Multiattack, with as many attacks as it has heads where that is what counts. */
export function routinesOf(creature: Combatant): readonly Routine[] {
  const { multiattack } = creature.profile;
  const heads = creature.marks && countOf(creature, HEADS);
  if (heads === undefined) return multiattack;
  const count = Math.min(MOST_BITES, heads);
  return multiattack.map((routine) => ({
    ...routine,
    slots: routine.slots.map((slot) => (slot.perHead ? { ...slot, count } : slot)),
  }));
}

export function extraReactionsTaken(creature: Combatant): number {
  return countOf(creature, REACTED) ?? 0;
}

export function hasExtraReaction(creature: Combatant, isOpportunity: boolean): boolean {
  const extra = statsOf(creature).extraReactions;
  if (!extra || (extra.opportunityOnly && !isOpportunity)) return false;
  return extraReactionsTaken(creature) < (extra.count ?? headsOf(creature) - 1);
}

/** Whether it can make an opportunity attack, with its own reaction or an extra one. */
export function canStrikeInPassing(creature: Combatant, rules: Edition): boolean {
  return canReact(
    creature.reactionUsed && hasExtraReaction(creature, true) ? { ...creature, reactionUsed: false } : creature,
    rules,
  );
}
