/** How an ActiveEffect carries the engine's account of it. */
import * as v from "valibot";
import type { EffectTemplate } from "../../../engine/model/effect.js";
import { CONDITIONS } from "../../../engine/model/vocabulary.js";
import { type Data, type HostEffect, valueAt } from "../documents.js";
import { FLAG_SCOPE } from "../host.js";

export type StoredEffect = EffectTemplate & { readonly sourceId?: string };

const VERSION = 1;

const listOf = <Entry extends v.GenericSchema>(entry: Entry) => v.optional(v.array(entry));
const amount = v.optional(v.number());

/** The owner of an actor can edit its flags, so what the rules would trip over is checked. */
const FlagSchema = v.object({
  version: v.literal(VERSION),
  effect: v.pipe(
    v.string(),
    v.parseJson(),
    v.looseObject({
      id: v.string(),
      name: v.string(),
      sourceId: v.optional(v.string()),
      ends: v.looseObject({ on: listOf(v.string()) }),
      conditions: listOf(v.picklist(CONDITIONS)),
      features: listOf(v.string()),
      rolls: listOf(v.looseObject({ on: v.string(), bonus: v.optional(v.string()) })),
      resistances: listOf(v.looseObject({ type: v.string() })),
      immunities: listOf(v.looseObject({ type: v.string() })),
      blocks: listOf(v.string()),
      triggers: listOf(v.looseObject({ event: v.string(), impact: v.looseObject({}) })),
      zone: v.optional(
        v.looseObject({
          area: v.looseObject({}),
          events: v.array(v.string()),
          confers: v.optional(
            v.looseObject({
              id: v.string(),
              conditions: listOf(v.picklist(CONDITIONS)),
              immunities: listOf(v.looseObject({ type: v.string() })),
            }),
          ),
        }),
      ),
      ac: amount,
      speedFactor: amount,
      speedBonus: amount,
      damageFactor: amount,
    }),
  ),
});

/** As text, because Foundry merges an object into the one it replaces and would keep the fields that were dropped. */
export function effectFlag(effect: StoredEffect): Data {
  return { [FLAG_SCOPE]: { version: VERSION, effect: JSON.stringify(effect) } };
}

/** Nothing for an effect that a person made, or whose flag is damaged or from another version. */
export function storedEffect({ flags }: HostEffect): StoredEffect | undefined {
  if (!flags[FLAG_SCOPE]) return undefined;
  const flag = v.safeParse(FlagSchema, flags[FLAG_SCOPE]);
  return flag.success ? (flag.output.effect as StoredEffect) : undefined;
}

export function isNewerEffect({ flags }: HostEffect): boolean {
  return Number(valueAt(flags[FLAG_SCOPE], "version")) > VERSION;
}
