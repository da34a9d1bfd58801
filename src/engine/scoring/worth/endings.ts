/** What each kind of ending does to the time for which an effect is expected to last. */
import type { EffectTemplate } from "../../model/effect.js";
import { byKind, ofKind } from "../../model/parts.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Ending } from "../../rules/mechanics/ending.js";
import { chanceToEscape } from "../../rules/mechanics/endings/escape.js";
import { chanceToShakeOff } from "../../rules/mechanics/endings/save.js";
import { CONCENTRATION_HOLDS, DEFAULT_CONDITION_DURATION, ESCAPE_IS_TRIED, HURT_IN_A_ROUND } from "../weights.js";
import { Appraisal } from "../appraisal.js";
import { bearerValue } from "../estimate/effect-value.js";

interface Shortening {
  /** The chance that it lets the effect last another round. */
  readonly persists?: number;
  /** Rounds. */
  readonly limit?: number;
  /** It cannot be counted on, so a condition with no other ending lasts only as long as such conditions usually do. */
  readonly isUncertain?: boolean;
}

export const shorteningBy = byKind<
  Ending,
  [state: SimulationState, bearer: Combatant, effect: EffectTemplate, source: Combatant],
  Shortening
>({
  after: ({ deed }) => ({ limit: deed === "damaged" ? DEFAULT_CONDITION_DURATION : 1, isUncertain: true }),
  concentration: () => ({ persists: CONCENTRATION_HOLDS }),
  escape: (_, state, bearer, effect, source) => ({
    persists: 1 - ESCAPE_IS_TRIED * chanceToEscape(state, bearer, effect, source),
  }),
  save: (ending, state, bearer, effect, source) => ({
    persists: 1 - chanceToShakeOff(state, ending, bearer, effect, source),
  }),
  saveOnDamage: (ending, state, bearer, effect, source) => ({
    persists: 1 - HURT_IN_A_ROUND[ending.from ?? "any"] * chanceToShakeOff(state, ending, bearer, effect, source),
  }),
  sourceFalls: ({ incapacitated }) => (incapacitated ? { isUncertain: true } : {}),
  // `durationOf` counts its turns exactly.
  turn: () => ({}),
  unless: () => ({ isUncertain: true }),
  worsens: ({ wait = 0 }) => ({ limit: 1 + wait }),
});

/** What the effect that may follow this one does for the bearer's side, times its chance. */
export function worseningValue(
  appraisal: Appraisal,
  bearer: Combatant,
  effect: EffectTemplate,
  source: Combatant,
): number {
  const ending = ofKind(effect.ends, "worsens");
  if (!ending) return 0;
  const fails = 1 - chanceToShakeOff(appraisal.state, ending, bearer, ending.into, source);
  return fails * bearerValue(appraisal, bearer, ending.into, source);
}
