/** How an ActiveEffect carries the engine's account of it. */
import * as v from "valibot";
import { effectTemplateEntries } from "../../../engine/rules/mechanics/schemas.js";
import { type EffectTemplate } from "../../../engine/model/effect.js";
import { type Data, type HostEffect, valueAt } from "../documents.js";
import { FLAG_SCOPE } from "../host.js";
import { effectFromVersion1 } from "../../../engine/migration/abilities-1.js";
import { record } from "../../../engine/model/shapes.js";

export type StoredEffect = EffectTemplate & { readonly sourceId?: string };

const VERSION = 2;

const storedSchema = record({
  ...effectTemplateEntries,
  key: v.optional(v.string()),
  sourceId: v.optional(v.string()),
});
const json = v.pipe(v.string(), v.parseJson());

/** The owner of an actor can edit its flags, so all of it is checked. */
const FlagSchema = v.variant("version", [
  v.object({ version: v.literal(VERSION), effect: v.pipe(json, storedSchema) }),
  v.object({
    version: v.literal(1),
    effect: v.pipe(json, v.transform<unknown, unknown>(effectFromVersion1), storedSchema),
  }),
]);

/** As text, because Foundry merges an object into the one it replaces and would keep the fields that were dropped. */
export function effectFlag(effect: StoredEffect): Data {
  return { [FLAG_SCOPE]: { version: VERSION, effect: JSON.stringify(effect) } };
}

/** Nothing for an effect that a person made, or whose flag is damaged or from another version. */
export function storedEffect({ flags }: HostEffect): StoredEffect | undefined {
  if (!flags[FLAG_SCOPE]) return undefined;
  const flag = v.safeParse(FlagSchema, flags[FLAG_SCOPE]);
  return flag.success ? flag.output.effect : undefined;
}

export function isNewerEffect({ flags }: HostEffect): boolean {
  return Number(valueAt(flags[FLAG_SCOPE], "version")) > VERSION;
}
