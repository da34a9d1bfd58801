/** The openings of a turn: its actions that are the same from everywhere. */
import type { Action } from "../../model/action.js";
import { has, statsOf } from "../../rules/creature/effective-stats.js";
import { isOpen, extend } from "./successors.js";
import type { AimContext, TurnCandidate } from "./candidate.js";

/** Each set of actions once: they are added in the order of the list, unless one needs another before it. */
export function listOpenings(
  context: Pick<AimContext, "appraisal" | "ground">,
  root: TurnCandidate,
  actions: readonly Action[],
  insistedId?: string,
): { openings: TurnCandidate[]; evaluated: number } {
  let evaluated = 0;
  function from(candidate: TurnCandidate, first: number): TurnCandidate[] {
    const later = actions.flatMap((action, index) => {
      const isInsisted = action.id === insistedId;
      const inOrder = index >= first || action.requires !== undefined || candidate.action?.cost === "movement";
      const next =
        inOrder && isOpen(context, candidate, action, isInsisted) ? extend(context, candidate, action) : undefined;
      if (!next) return [];
      evaluated++;
      // Only what opens up movement or further actions can be worth a loss.
      const enables =
        action.maneuvers ?? action.movement ?? statsOf(next.projection.self) !== statsOf(candidate.projection.self);
      return enables || isInsisted || next.projection.value > candidate.projection.value ? from(next, index) : [];
    });
    return [candidate, ...later];
  }
  const openings = from(root, 0);
  return { openings, evaluated };
}

/** The openings that only get the creature on its feet or let it Dash, the cheapest first. */
export function leadsAmong(openings: readonly TurnCandidate[]): TurnCandidate[] {
  const onlyMoves = ({ action, parent }: TurnCandidate): boolean =>
    !action ||
    (action.impacts.length === 0 &&
      !action.spends &&
      ["stand", "dash"].includes(action.maneuvers?.join() ?? "") &&
      onlyMoves(parent!));
  const cost = ({ projection, budget, stepCount }: TurnCandidate): number =>
    (has(projection.self, "prone") ? Infinity : 0) + stepCount - budget.actions;
  return openings.filter(onlyMoves).sort((a, b) => cost(a) - cost(b) || 0);
}
