/** What dnd5e's summon activity says: which creatures, how many and how far away. */
import * as v from "valibot";
import type { Action } from "../../../engine/model/action.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";
import type { Summoning } from "../../../engine/rules/mechanics/outcomes/summon.js";
import { variantOf } from "../catalogue/traits/building.js";
import { callOn, checked, group, many, text } from "../fields.js";
import { sourceOf } from "../grammar/impacts.js";
import type { HostActivity, HostItem } from "./host-item.js";
import { resolveFormula } from "./rolls.js";
import { rangeOf, TOUCH_FEET } from "./targeting.js";
import { message } from "../../../engine/message.js";
import { Until } from "../../../engine/model/build.js";
import type { PlainText } from "../grammar/plain-text.js";
import { costOf, type Entry, stemOf } from "./context.js";
import { endingAfter, ROUNDS_PER_UNIT } from "./linked-effects.js";

const bound = v.nullish(v.number());
const summonSchema = v.object({
  summon: group({ mode: text }),
  profiles: many(
    v.object({ _id: v.string(), uuid: text, name: text, count: text, level: group({ min: bound, max: bound }) }),
  ),
});

/** One for each creature that it offers at this spell level. A choice by challenge rating names none. */
export function summoningsOf(item: HostItem, activity: HostActivity, ends: readonly Ending[], level = 0): Summoning[] {
  if (activity.type !== "summon") return [];
  const { summon, profiles } = checked(summonSchema, activity.live);
  const data = callOn(activity.live, "getRollData", undefined);
  return profiles
    .filter(
      ({ uuid, level: { min, max } }) => uuid && summon.mode !== "cr" && level >= (min ?? 0) && level <= (max ?? level),
    )
    .map(({ _id, uuid, name, count }) => ({
      kind: "summon",
      creature: name || item.name,
      uuid,
      count: resolveFormula([(count || "1").replaceAll("@item.level", String(level))], data),
      within: rangeOf(activity) || TOUCH_FEET,
      ends,
      source: sourceOf(item, activity),
      profileId: _id,
    }));
}

/** Each creature is an action of its own, so that the plan chooses among them. */
export function summoningActions(
  stem: Omit<Action, "targeting" | "impacts">,
  summonings: readonly Summoning[],
): Action[] {
  return summonings.map((summoning, index) => {
    const impacts = [{ outcomes: [summoning] }];
    const action: Action = { ...stem, attack: undefined, targeting: { type: "self" }, impacts };
    return index === 0 ? action : variantOf(action, `summon${index}`);
  });
}

/**
 * An item whose text was not read, played from its summon activity. The data says nothing of what the summoning needs,
 * such as a corpse, so a monster's is withheld. Without a limit it is not offered, as it could fill the board.
 */
export function readSummonActivity(item: HostItem, { text }: PlainText): Entry {
  const actions = item.activities.filter(costOf).flatMap((activity) => {
    const stem = stemOf(item, activity);
    const { value, units, concentration } = activity.duration;
    const ends = [
      ...endingAfter(value * (ROUNDS_PER_UNIT[units] ?? 0)),
      concentration ? Until.concentration() : ({ kind: "sourceFalls" } as const),
    ];
    const isLimited = concentration || stem.spends?.some(({ resource }) => resource !== "legact");
    return isLimited ? summoningActions({ ...stem, concentration }, summoningsOf(item, activity, ends)) : [];
  });
  if (actions.length === 0) return { item, unread: message("Reading.summons") };
  if (text === "") return { item, actions };
  const why = message("Reading.Restriction.summoning");
  return { item, actions, unread: message("Reading.dataOnly"), withholding: { why, kept: [] } };
}
