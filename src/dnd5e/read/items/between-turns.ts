/** The limits on mythic and lair actions, which the items of those actions do not state. */
import type { Context, Entry } from "./context.js";
import type { HostItem } from "./host-item.js";
import { type Action } from "../../../engine/model/action.js";
import { If, Until } from "../../../engine/model/build.js";
import { type Requirement } from "../../../engine/rules/mechanics/requirement.js";
import { gaining, withImpacts } from "../catalogue/traits/building.js";
import { MYTHIC } from "../grammar/phrases/mythic.js";

function requiring(action: Action, wanted: Requirement): Action {
  return { ...action, requires: { ...action.requires, self: [...(action.requires?.self ?? []), wanted] } };
}

export function withTurnLimits({ activities }: HostItem, entry: Entry, { items }: Context): Entry {
  const limited = (action: Action): Action => {
    const { cost, key: id, name } = action;
    if (cost === "legendary" && activities.some(({ mythic }) => mythic)) return requiring(action, If.bears(MYTHIC));
    if (
      cost !== "lair" ||
      !items.some(({ description }) => /in a row|until it has used a different/.test(description.value))
    )
      return action;
    const used = gaining({ id, name }, {}, [Until.turn("source", "start", 2)]);
    return requiring(withImpacts(action, used), If.not(If.bears(id)));
  };
  return entry.actions ? { ...entry, actions: entry.actions.map(limited) } : entry;
}
