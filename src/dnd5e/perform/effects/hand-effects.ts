/** What can be told about an effect that a person or another module applied. */
import type { Effect } from "../../../engine/model/effect.js";
import type { Condition } from "../../../engine/model/vocabulary.js";
import { CONCENTRATING } from "../concentration.js";
import { textAt, valueAt, type HostEffect, type SystemActor, type SystemItem } from "../documents.js";
import { host } from "../host.js";
import { auraEffect, notedAction, spellEffect, turnedEffect } from "./known-effects.js";
import { Until } from "../../../engine/model/build.js";

/** The combatant that an actor plays, by the actor's UUID. */
export type IdOfActor = (actorUuid: string) => string | undefined;

interface Origin {
  readonly item?: SystemItem;
  readonly concentration: boolean;
}

/** An effect points at its caster's concentration, at the effect that it was copied from, at an activity or at an item. */
function originOf(effect: HostEffect): Origin {
  const uuid = textAt(effect.flags, "dnd5e.dependentOn") ?? textAt(effect.system, "origin.effect") ?? effect.origin;
  // A recording of an actor is read without a host.
  const origin = uuid && "fromUuidSync" in host() ? host().fromUuidSync(uuid, { strict: false }) : undefined;
  const parent = valueAt(origin, "parent");
  if ((origin as Partial<HostEffect> | undefined)?.statuses?.has(CONCENTRATING)) {
    return {
      item: (parent as SystemActor).items.get(textAt(origin, "flags.dnd5e.item.id") ?? ""),
      concentration: true,
    };
  }
  const item = [origin, valueAt(origin, "item"), parent].find((document) => textAt(document, "identifier"));
  return { item: item as SystemItem | undefined, concentration: false };
}

/** Of its ends, only concentration is known: whoever applied it sees to the rest. */
export function giverOf(effect: HostEffect, idOfActor: IdOfActor): Pick<Effect, "sourceId" | "ends"> {
  const { item, concentration } = originOf(effect);
  const sourceId = idOfActor(textAt(item, "actor.uuid") ?? "");
  return sourceId ? { sourceId, ends: concentration ? [Until.concentration()] : [] } : { ends: [] };
}

/**
 * A spell is known by the item that the effect came from, never by a name: Slow and Shield are also a weapon mastery
 * and a piece of armor. The effect's conditions are read from its statuses instead.
 */
export function recognise(
  effect: HostEffect,
  conditions: readonly Condition[],
  idOfActor: IdOfActor,
): Omit<Effect, "key"> | undefined {
  if (effect.statuses.has(CONCENTRATING)) return undefined;
  const { item } = originOf(effect);
  const known =
    item?.type === "spell"
      ? spellEffect(item.identifier)
      : (turnedEffect(item?.identifier ?? "", effect.name, conditions) ??
        auraEffect(item?.identifier) ??
        notedAction(effect.name));
  // One spell can have several effects, such as the lethargy that follows Haste.
  if (!known || conditions.some((condition) => !known.conditions?.includes(condition))) return undefined;
  const giver = giverOf(effect, idOfActor);
  return { ...known, name: effect.name, ...giver, ends: [...known.ends, ...giver.ends] };
}
