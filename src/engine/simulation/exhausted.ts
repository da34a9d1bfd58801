import type { CombatProfile } from "../model/profile.js";
import type { Edition } from "../model/vocabulary.js";
import { wearinessAt } from "../rules/mechanics/outcomes/exhaust.js";

/** A host's sheet works this out by itself. */
export function exhausted(profile: CombatProfile, exhaustion: number, rules: Edition): CombatProfile {
  return { ...profile, exhaustion, traits: [...profile.traits, wearinessAt(exhaustion, rules)] };
}
