/** The requirements whose answer changes as a creature walks about, which the search must ask in each place. */
import { entryIn } from "../../maps.js";
import type { Requirement } from "./requirement.js";

const BY_PLACE: readonly unknown[] = ["light", "sunlight", "inWater", "aloft"] satisfies Requirement["kind"][];

const known = new WeakMap<object, boolean>();

function mentionsPlace(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return false;
  return ("kind" in part && BY_PLACE.includes(part.kind)) || Object.values(part).some(mentionsPlace);
}

/** Whether a requirement, a trait or a whole stat block may hold one, at any depth. */
export function dependsOnPlace(part: object | undefined): boolean {
  return part !== undefined && entryIn(known, part, () => mentionsPlace(part));
}
