/** A push does more from one side than from another, so its aims are told apart by where the targets land. */
import type { Action } from "../../model/action.js";
import type { Combatant } from "../../model/state.js";
import { SHOVE_AWAY } from "../../rules/economy/basic-actions.js";
import { impactsOf } from "../../rules/odds/impacts.js";
import { nodesOf } from "../../rules/odds/nodes.js";
import type { Appraisal } from "../../scoring/appraisal.js";
import { hasPitfalls, valueOfLanding } from "../../scoring/estimate/landing.js";
import { Aim, groupArrivals, type AimContext } from "../search/candidate.js";

function pushesOf(self: Combatant, action: Action): number[] {
  const outcomes = nodesOf(impactsOf(self, action)).flatMap(({ impact }) => impact.outcomes);
  return outcomes.flatMap((outcome) => (outcome.kind === "push" ? outcome.feet : []));
}

/** Where every place is as good as the next, the shove that knocks prone does all that this one would. */
export function isPointlessShove(appraisal: Appraisal, action: Action): boolean {
  return action.key === SHOVE_AWAY && !hasPitfalls(appraisal);
}

export function byLanding(
  { appraisal, bounds, spend }: AimContext,
  action: Action,
  aims: readonly Aim[],
): readonly Aim[] {
  const pushes = appraisal.notes(hasPitfalls) ? pushesOf(appraisal.self, action) : [];
  if (pushes.length === 0) return aims;
  return aims.flatMap((aim) => {
    spend(aim.frontier.arrivals.length);
    const groups = groupArrivals(aim.frontier.arrivals, ({ place }) =>
      aim.targets
        .flatMap((target) => pushes.map((feet) => valueOfLanding(appraisal, target, place.occupant, feet)))
        .join(),
    );
    if (action.key === SHOVE_AWAY && !bounds.insist) groups.delete("0");
    return Array.from(
      groups,
      ([values, arrivals]) => new Aim(arrivals, aim.targets, `${aim.variant}>${values}`, aim.stays, aim.placementFrom),
    );
  });
}
