/** What can be told about an effect that a person or another module applied. */
import type { Effect, Layer } from "../../engine/rules/layer.js";
import type { Condition } from "../../engine/rules/vocabulary.js";
import { CONCENTRATING } from "./concentration.js";
import { textAt, type HostEffect, type SystemActor } from "./documents.js";
import { host } from "./host.js";

/** The combatant that an actor plays, by the actor's UUID. */
export type IdOfActor = (actorUuid: string) => string | undefined;

/** How automation modules and GMs note these actions, for which dnd5e has no status. */
const NOTED_ACTIONS: Readonly<Record<string, Omit<Layer, "name">>> = {
  disengage: { id: "disengage", features: ["agile"] },
  disengaged: { id: "disengage", features: ["agile"] },
};

/** The effect that dnd5e's chat card copied, or the caster's concentration. dnd5e 6 flags only the latter. */
function originalOf(effect: HostEffect): HostEffect | undefined {
  const uuid = textAt(effect.flags, "dnd5e.dependentOn") ?? textAt(effect.system, "origin.effect");
  const original = uuid && (host().fromUuidSync(uuid, { strict: false }) as Partial<HostEffect> | null);
  return original && original.statuses ? (original as HostEffect) : undefined;
}

/** Only concentration is known to end such an effect: whoever applied it sees to the rest. */
export function giverOf(effect: HostEffect, idOfActor: IdOfActor): Pick<Effect, "sourceId" | "ends"> {
  const original = originalOf(effect);
  const sourceId = original && idOfActor(textAt(original.parent, "actor.uuid") ?? original.parent.uuid);
  if (!sourceId) return { ends: {} };
  return { sourceId, ends: original.statuses.has(CONCENTRATING) ? { concentration: true } : {} };
}

function identifiersOf(effect: HostEffect): string[] {
  const original = originalOf(effect) ?? effect;
  const itemId = textAt(original.flags, "dnd5e.item.id");
  const item = itemId ? (original.parent as Partial<SystemActor>).items?.get(itemId) : original.parent;
  const words =
    effect.name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/\p{L}+/gu) ?? [];
  return [textAt(item, "identifier") ?? "", words.join("-")];
}

/** By the item that it came from, or else by its name. Its conditions are read from its statuses instead. */
export function recognise(
  effect: HostEffect,
  conditions: readonly Condition[],
  idOfActor: IdOfActor,
): Omit<Effect, "key"> | undefined {
  if (effect.statuses.has(CONCENTRATING)) return undefined;
  const layer = identifiersOf(effect)
    .map((id) => (Object.hasOwn(NOTED_ACTIONS, id) ? NOTED_ACTIONS[id] : undefined))
    .find(Boolean);
  // One spell can have several effects, such as the lethargy that follows Haste.
  if (!layer || conditions.some((condition) => !layer.conditions?.includes(condition))) return undefined;
  return { ...layer, name: effect.name, ...giverOf(effect, idOfActor) };
}
