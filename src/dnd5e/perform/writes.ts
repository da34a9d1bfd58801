/** Writes that dnd5e 6, Midi-QOL or a person may make at the same moment. The host rejects whichever comes second. */
import type { HostDocument, SystemActor } from "./documents.js";
import { host } from "./host.js";
import { until } from "./waiting.js";

/** Far longer than a server takes to write a few effects. */
const FOLLOW_UP_MS = 5000;

/** dnd5e follows some writes up with others, and does not wait for those. */
export function followedUp(isDone: () => boolean): Promise<unknown> {
  return until(isDone, FOLLOW_UP_MS);
}

export async function unlessForestalled(write: () => Promise<unknown>, isDone: () => boolean): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (!isDone()) throw error;
  }
}

export function exists({ uuid }: HostDocument): boolean {
  return Boolean(host().fromUuidSync(uuid, { strict: false }));
}

export function remove(document: HostDocument): Promise<void> {
  return unlessForestalled(
    () => document.delete(),
    () => !exists(document),
  );
}

export function setStatus(
  actor: SystemActor,
  status: string,
  options: { active: boolean; overlay?: boolean },
): Promise<void> {
  return unlessForestalled(
    () => actor.toggleStatusEffect(status, options),
    () => actor.statuses.has(status) === options.active,
  );
}
