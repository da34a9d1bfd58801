/** Putting effects on an actor, and taking them off. */
import { message } from "../../../engine/message.js";
import type { Data, SystemActor } from "../documents.js";
import { changedKeys } from "./effect-changes.js";
import { effectData } from "./effect-data.js";
import { effectFlag, storedEffect, type StoredEffect } from "./effect-flag.js";
import { conditionsAmong, statusOfKey } from "./effects.js";
import { localize, statusDefinition } from "../host.js";
import { remove, setStatus } from "../writes.js";
import { Until } from "../../../engine/model/build.js";
import type { Ending } from "../../../engine/rules/mechanics/ending.js";

/** Foundry 13's number for "override", which 14 converts. */
const OVERRIDE = 5;

export async function addEffect(
  bearer: SystemActor,
  effect: StoredEffect,
  giver?: SystemActor,
  secret = false,
): Promise<void> {
  const conditions: readonly string[] = effect.conditions ?? [];
  // dnd5e would add a missing rider without waiting for it.
  for (const rider of conditions.flatMap((id) => statusDefinition(id)?.riders ?? [])) {
    await setStatus(bearer, rider, { active: true });
  }
  const create = (data: Data): Promise<unknown> =>
    bearer.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
  const data = effectData(bearer, effect, giver, secret);
  await create(data).catch((error: unknown) => {
    // Someone has just set the same condition, under the id that this effect was to take.
    if (!bearer.effects.get(String(data._id))) throw error;
    return create({ ...data, _id: undefined });
  });
}

/** The rules keep Disengage in the turn's budget. This shows it to the modules that prompt for opportunity attacks. */
export async function showDisengage(bearer: SystemActor, bearerId: string): Promise<void> {
  const effect: StoredEffect = {
    id: "disengage",
    name: localize(message("Execution.disengage")),
    sourceId: bearerId,
    ends: [Until.turn("bearer", "end")],
  };
  const changes = [{ key: "flags.gambits-premades.oaImmunity", mode: OVERRIDE, value: "true" }];
  await bearer.createEmbeddedDocuments("ActiveEffect", [{ ...effectData(bearer, effect, bearer), changes }]);
}

/** An effect that is gone is no error: Foundry 14 and dnd5e 6 expire them too, and so do people. */
export async function updateEffect(bearer: SystemActor, key: string, ends: readonly Ending[]): Promise<void> {
  const effect = bearer.effects.get(key);
  const stored = effect && storedEffect(effect);
  if (stored) await effect.update({ flags: effectFlag({ ...stored, ends }) });
}

/** Leaves the rest of an effect in place. A status that comes from an item is part of the stat block, and stays. */
async function removeStatus(bearer: SystemActor, status: string): Promise<void> {
  for (const effect of [...bearer.effects]) {
    const stored = storedEffect(effect);
    if (!effect.statuses.has(status) || stored?.conditions?.some((condition) => condition === status)) continue;
    const others = conditionsAmong(effect.statuses).filter((condition) => condition !== status);
    if (!stored && others.length === 0 && changedKeys(effect).length === 0) {
      await remove(effect);
      continue;
    }
    const implied = (id: string): readonly string[] => [id, ...(statusDefinition(id)?.statuses ?? [])];
    const kept = [...effect.statuses].filter((id) => !implied(status).includes(id));
    await effect.update({ statuses: [...new Set([...kept, ...others.flatMap(implied)])] });
  }
}

export async function removeEffect(bearer: SystemActor, key: string): Promise<void> {
  const status = statusOfKey(key);
  const effect = bearer.effects.get(key);
  if (status) await removeStatus(bearer, status);
  else if (effect) await remove(effect);
}
