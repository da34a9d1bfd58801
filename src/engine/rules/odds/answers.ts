/** The odds of what abilities do to an event. */
import type { Ability } from "../../model/ability.js";
import type { TriggerEvent } from "../../model/event.js";
import { allOfKind } from "../../model/parts.js";
import { statsOf } from "../creature/effective-stats.js";
import type { Alteration } from "../mechanics/alteration.js";
import type { AutomaticAbility } from "../mechanics/modifiers/ability.js";
import { meets, type Situation } from "../mechanics/requirement.js";
import { isAbout } from "../targeting/reaction-options.js";
import { reachedBy } from "./nodes.js";

/** Each change that an ability can make to the event of the situation, with its chance. */
export function changesBy({ impacts }: Ability, situation: Situation): { change: Alteration; chance: number }[] {
  return reachedBy(impacts, situation).flatMap(({ impact, chance }) =>
    allOfKind(impact.outcomes, "alter").map(({ change }) => ({ change, chance })),
  );
}

/** The chance that an automatic ability of `self` makes the event of the situation come to nothing. */
export function chanceToNegate(ability: AutomaticAbility, situation: Situation & { event: TriggerEvent }): number {
  const { state, self, event } = situation;
  if (!isAbout(state, self, ability.when, event) || !meets(ability.when.if, { ...situation, action: event.action }))
    return 0;
  const changes = changesBy(ability, ability.targets === "self" ? { ...situation, target: self } : situation);
  return Math.min(
    1,
    changes.reduce((sum, { change, chance }) => sum + (change.kind === "negate" ? chance : 0), 0),
  );
}

/** The chance that none of the target's traits and effects, such as Sanctuary, costs the attacker its attack or its hit. */
export function chanceToAttack({ state, self, target, action, typical }: Situation): number {
  let chance = 1;
  for (const { ability, origin } of statsOf(target).abilities) {
    if (ability.when.event !== "targeted" && ability.when.event !== "attacked") continue;
    const event = { event: ability.when.event, by: self.id, action, targets: [target.id] };
    chance *=
      1 - chanceToNegate(ability, { state, self: target, target: self, event, typical, sourceId: origin.sourceId });
  }
  return chance;
}
