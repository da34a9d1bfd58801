import type { Action } from "../../engine/model/action.js";
import { message } from "../../engine/message.js";
import type { HostEffect, SystemActor } from "./documents.js";
import { localize, statusDefinition } from "./host.js";
import { exists, followedUp, remove, unlessForestalled } from "./writes.js";

export const CONCENTRATING = "concentrating";

export function concentrationOf(actor: SystemActor): HostEffect | undefined {
  return [...actor.effects].findLast(({ statuses }) => statuses.has(CONCENTRATING));
}

/** Deletes the dependents first: dnd5e would do so afterwards without waiting, and the next read would still see them. */
export async function endConcentration(actor: SystemActor): Promise<void> {
  for (const effect of [...actor.concentration.effects]) {
    for (const dependent of effect.getDependents()) await remove(dependent);
  }
  await unlessForestalled(
    () => actor.endConcentration(),
    () => !concentrationOf(actor),
  );
}

/** Runs something during which dnd5e may end the actor's concentration, and waits for its dependents to go too. */
export async function awaitingDependents<Result>(actor: SystemActor, work: () => Promise<Result>): Promise<Result> {
  const held = [...actor.concentration.effects].map((effect) => ({ effect, dependents: effect.getDependents() }));
  const result = await work();
  const doomed = held.flatMap(({ effect, dependents }) => (actor.effects.get(effect.id) ? [] : dependents));
  await followedUp(() => !doomed.some(exists));
  return result;
}

/** For an action whose use began no concentration: it has no activity, or dnd5e's tracking is switched off. */
export async function beginConcentration(actor: SystemActor, { name, source }: Action): Promise<void> {
  await endConcentration(actor);
  const item = actor.items.get(source?.itemId ?? "");
  await actor.createEmbeddedDocuments("ActiveEffect", [
    {
      name: localize(message("Execution.concentrating", { name })),
      img: statusDefinition(CONCENTRATING)?.img,
      statuses: [CONCENTRATING],
      ...(item && { origin: item.uuid, flags: { dnd5e: { item: { type: item.type, id: item.id, uuid: item.uuid } } } }),
    },
  ]);
}
