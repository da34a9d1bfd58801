/** What summoned creatures are worth to their side: the blows that they deal while the fight lasts. */
import { averageOf } from "../../dice/odds.js";
import type { Combatant } from "../../model/state.js";
import { newCombatant } from "../../rules/creature/creature.js";
import { keyOfStatBlock, roomIn, statBlockFor } from "../../rules/creature/summoned.js";
import type { Ending } from "../../rules/mechanics/ending.js";
import type { Summoning } from "../../rules/mechanics/outcomes/summon.js";
import { ofKind } from "../../model/parts.js";
import type { Appraisal } from "../appraisal.js";
import { CONCENTRATION_HOLDS, SUMMONS_STRIKE } from "../weights.js";
import { expectedTurns } from "./duration.js";

/** `count` creatures like this one, that come in `delay` rounds. They cannot do more than fell every opponent. */
export function serviceOf(
  appraisal: Appraisal,
  creature: Combatant,
  ends: readonly Ending[],
  count = 1,
  delay = 0,
): number {
  const rounds = Math.min(Math.max(0, appraisal.horizon - delay), ofKind(ends, "turn")?.count ?? Infinity);
  const turns = expectedTurns(ofKind(ends, "concentration") ? CONCENTRATION_HOLDS : 1, rounds);
  const opposed = appraisal.opponentsOf(creature).reduce((sum, { hp }) => sum + hp, 0);
  const damage = SUMMONS_STRIKE * count * turns * appraisal.threatOf(creature);
  return Math.min(opposed, damage) * appraisal.worthOfOpponents(creature);
}

export function summoningValue(appraisal: Appraisal, summoner: Combatant, summoning: Summoning): number {
  const profile = statBlockFor(summoner, summoning);
  if (!profile) return 0;
  const { side, position } = summoner;
  const creature = newCombatant({ id: `${summoner.id}/${keyOfStatBlock(summoning)}`, side, profile, position });
  const count = Math.min(averageOf(summoning.count), roomIn(appraisal.state));
  return serviceOf(appraisal, creature, summoning.ends, count, averageOf(summoning.delay ?? "0"));
}
