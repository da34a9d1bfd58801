/** What changes from turn to turn. It is quick to read, so that a profile can be kept while these are read anew. */
import * as v from "valibot";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { Combatant } from "../../engine/model/state.js";
import { CONDITIONS, type Condition } from "../../engine/model/vocabulary.js";
import { among, checked, group, many, number, text, words } from "./fields.js";
import { leftOf } from "./resources.js";

const FAILURES_TO_DIE = 3;

const vitalsSchema = v.object({
  statuses: words,
  concentration: group({ items: many(v.object({ identifier: text })) }),
  system: v.object({
    attributes: v.object({
      hp: v.object({ value: number, temp: number, max: number, effectiveMax: v.optional(v.number()) }),
      death: group({ success: number, failure: number }),
    }),
  }),
});

export type Vitals = Pick<
  Combatant,
  "hp" | "temporaryHp" | "maxHp" | "dead" | "deathSaves" | "resources" | "concentratingOn"
>;

export function readVitals(
  actor: unknown,
  profile: Pick<CombatProfile, "character" | "resources">,
): { vitals: Vitals; statuses: Condition[] } {
  const { statuses, concentration, system } = checked(vitalsSchema, actor);
  const { hp, death } = system.attributes;
  const fallen = hp.value <= 0;
  const concentratingOn = concentration.items[0]?.identifier;
  const vitals: Vitals = {
    hp: Math.max(0, hp.value),
    temporaryHp: hp.temp,
    maxHp: hp.effectiveMax ?? hp.max,
    // A monster at 0 HP is not dead yet: Undead Fortitude and death bursts lie between the two.
    dead: statuses.includes("dead") || (fallen && profile.character && death.failure >= FAILURES_TO_DIE),
    ...(profile.character && fallen && { deathSaves: { successes: death.success, failures: death.failure } }),
    resources: Object.fromEntries(Object.keys(profile.resources).map((key) => [key, leftOf(actor, key)])),
    ...(concentratingOn && { concentratingOn }),
  };
  return { vitals, statuses: among(CONDITIONS, statuses) };
}
