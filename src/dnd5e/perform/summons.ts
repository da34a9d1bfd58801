/** The token of a summoned creature, made as dnd5e's summon activity makes it, but without the click that places it. */
import type { Action } from "../../engine/model/action.js";
import { ofKind } from "../../engine/model/parts.js";
import type { HostSource } from "../../engine/model/vocabulary.js";
import type { Summoning } from "../../engine/rules/mechanics/outcomes/summon.js";
import { nodesOf } from "../../engine/rules/odds/nodes.js";
import { scaledActivity } from "./activities.js";
import { type Activity, type Data, type SystemActor, valueAt } from "./documents.js";
import { FLAG_SCOPE, host } from "./host.js";

interface SummonActivity extends Activity {
  readonly profiles: readonly { readonly _id: string }[];
  getChanges(actor: SystemActor, profile: object, options: Data): Promise<Data>;
  getTokenData(config: Data): Promise<Data>;
}

function activityAt(actor: SystemActor, source: HostSource | undefined): Activity | undefined {
  const activity = source && actor.items.get(source.itemId)?.system.activities?.get(source.activityId ?? "");
  return activity?.type === "summon" ? activity : undefined;
}

/** Used with `create: false`, it pays and posts its card, and places nothing. */
export function summonActivityOf(actor: SystemActor, { impacts, source }: Action): Activity | undefined {
  return nodesOf(impacts).some(({ impact }) => ofKind(impact.outcomes, "summon"))
    ? activityAt(actor, source)
    : undefined;
}

export function isSummonedToken(token: object): boolean {
  return valueAt(token, `flags.${FLAG_SCOPE}.summoned`) === true;
}

/** An unlinked token's data. A creature from a compendium is first imported into the world, once. */
export async function summonedTokenData(
  summoner: SystemActor,
  { source, profileId }: Summoning,
  creatureUuid: string,
  place: Data,
): Promise<Data> {
  const actor = await host().dnd5e.documents.Actor5e.fetchExisting(creatureUuid);
  const placement = { ...place, actorLink: false, flags: { [FLAG_SCOPE]: { summoned: true } } };
  const used = activityAt(summoner, source);
  const activity = used && (scaledActivity(summoner, used, source) as SummonActivity | undefined);
  const profile = activity?.profiles.find(({ _id }) => _id === profileId);
  if (!activity || !profile) return (await actor.getTokenDocument(placement)).toObject();
  const changes = await activity.getChanges(actor, profile, { profile: profileId });
  return activity.getTokenData({ actor, placement, ...changes });
}
