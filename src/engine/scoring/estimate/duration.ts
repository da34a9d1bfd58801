import type { EffectTemplate } from "../../model/effect.js";
import { findCombatant, moved } from "../../rules/creature/creature.js";
import { takesTurn } from "../../rules/creature/effective-stats.js";
import type { Combatant } from "../../model/state.js";
import type { Appraisal } from "../appraisal.js";
import { roundsOfUse } from "./banishment.js";
import { CONDITION_DURATION, DEFAULT_CONDITION_DURATION } from "../weights.js";
import { ofKind } from "../../model/parts.js";
import { endsAfter } from "../../rules/mechanics/endings/after.js";
import { shorteningBy } from "../worth/endings.js";

export interface Duration {
  /** The bearer's own turns under the effect. */
  readonly turns: number;
  /** Full rounds of its opponents' turns under it. */
  readonly rounds: number;
  /** It lasts at least until the bearer's next turn, so the opponents who act before then find it there. */
  readonly untilItsTurn: boolean;
}

/** `1 + p + p² + …` over a number of rounds that need not be whole. */
export function expectedTurns(persists: number, rounds: number): number {
  return persists >= 1 ? rounds : (1 - persists ** rounds) / (1 - persists);
}

/** How long an effect is expected to last once it has taken hold. */
export function durationOf(
  appraisal: Appraisal,
  bearer: Combatant,
  effect: EffectTemplate,
  source: Combatant,
): Duration {
  const { state, horizon } = appraisal;
  const turn = ofKind(effect.ends, "turn");
  const own = bearer.id === source.id && bearer.id === appraisal.self.id;
  const condition = effect.conditions?.[0];
  if (condition === "prone" && !turn) return { turns: 0, rounds: 0, untilItsTurn: true };

  // On oneself, this turn's share is in the plan itself, and only the turns after it count here.
  let limit = Math.min(own ? horizon - 1 : horizon, roundsOfUse(appraisal, bearer, effect));
  let persists = 1;
  let isOpenEnded = true;
  for (const ending of effect.ends) {
    const shortening = shorteningBy(ending, state, bearer, effect, source);
    persists *= shortening.persists ?? 1;
    limit = Math.min(limit, shortening.limit ?? Infinity);
    isOpenEnded &&= shortening.isUncertain === true;
  }
  if (condition && isOpenEnded) {
    limit = Math.min(limit, CONDITION_DURATION[condition] ?? DEFAULT_CONDITION_DURATION);
  }
  if (limit === 0) return { turns: 0, rounds: 0, untilItsTurn: false };
  const open = expectedTurns(persists, limit);
  if (!turn) return { turns: open, rounds: own ? Math.max(open, 1) : Math.max(0, open - 1), untilItsTurn: !own };

  const { count, edge } = turn;
  if (own)
    return {
      turns: Math.min(open, count - 1),
      rounds: Math.min(open + 1, edge === "start" ? count : count - 1),
      untilItsTurn: false,
    };
  if (turn.of === "source" && source.id !== bearer.id) {
    const rounds = Math.min(open, edge === "start" ? count : count - 1);
    return { turns: rounds, rounds, untilItsTurn: false };
  }
  return {
    turns: Math.min(open, edge === "end" ? count : count - 1),
    rounds: Math.max(0, Math.min(open, count) - 1),
    untilItsTurn: true,
  };
}

/** The share of the rest of the fight for which its effects will keep a creature from acting, even if it is attacked. */
export function shareOutOfAction(appraisal: Appraisal, creature: Combatant): number {
  const { state, horizon } = appraisal;
  if (takesTurn(creature, state.rules)) return 0;
  let turns = 0;
  for (const effect of creature.effects) {
    if (endsAfter(effect, "damaged") || takesTurn(moved(creature, creature.position, [effect]), state.rules)) continue;
    const source = findCombatant(state, effect.sourceId) ?? appraisal.self;
    turns = Math.max(turns, durationOf(appraisal, creature, effect, source).turns);
  }
  return Math.min(1, turns / horizon);
}
