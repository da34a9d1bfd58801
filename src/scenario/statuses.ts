import { type Condition, CONDITIONS } from "../engine/model/vocabulary.js";

/** The statuses of dnd5e 5.3.3 beside the rules' conditions. Most only mark a token, as they do on a scene. */
const MARKERS = [
  "bleeding",
  "bloodied",
  "burning",
  "burrowing",
  "concentrating",
  "cursed",
  "dead",
  "dehydration",
  "diseased",
  "encumbered",
  "exceedingCarryingCapacity",
  "exhaustion",
  "falling",
  "flying",
  "heavilyEncumbered",
  "hovering",
  "malnutrition",
  "marked",
  "silenced",
  "sleeping",
  "stable",
  "suffocation",
  "transformed",
] as const;

export type Status = Condition | (typeof MARKERS)[number];
export const STATUSES: readonly Status[] = [...new Set([...CONDITIONS, ...MARKERS])];

/** dnd5e makes a sleeping creature unconscious too. */
export function conditionsOf(statuses: readonly Status[]): Condition[] {
  return statuses.flatMap((status) =>
    status === "sleeping" ? "unconscious" : (CONDITIONS.find((condition) => condition === status) ?? []),
  );
}
