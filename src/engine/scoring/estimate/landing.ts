/** What it means for a creature to be put in another place: the fall, and the zones that it comes into. */
import type { GridPosition } from "../../board/types.js";
import { averageOf } from "../../dice/odds.js";
import type { Combatant } from "../../model/state.js";
import { moved } from "../../rules/creature/creature.js";
import { has, statsOf } from "../../rules/creature/effective-stats.js";
import { PRONE } from "../../rules/economy/basic-actions.js";
import { fallingDamage, landingOf } from "../../rules/movement/forced.js";
import { damageFactorOf } from "../../rules/odds/damage.js";
import { isInZone, zonesOf } from "../../rules/perception/zones.js";
import type { Appraisal } from "../appraisal.js";
import { bearerValue, impactValue } from "./effect-value.js";

export function damageOfFall(creature: Combatant, feet: number): number {
  return averageOf(fallingDamage(feet) ?? "0") * damageFactorOf(statsOf(creature), { type: "bludgeoning" });
}

/** For the side of the creature, so never positive. */
function valueOfFall(appraisal: Appraisal, creature: Combatant, feet: number): number {
  const damage = damageOfFall(creature, feet);
  if (damage === 0) return 0;
  const prone = has(creature, "prone") ? 0 : bearerValue(appraisal, creature, PRONE, appraisal.self);
  return Math.min(0, prone) - appraisal.hurt(creature, damage);
}

/** What a round in the zones at a position does for the creature's side. */
export function zonesAt(appraisal: Appraisal, creature: Combatant, position: GridPosition): number {
  const there = moved(creature, position);
  return zonesOf(appraisal.state)
    .filter((active) => active.zone.impacts?.length && isInZone(appraisal.state, active, there))
    .reduce((sum, { bearer, zone }) => sum + impactValue(appraisal, bearer, creature, zone.impacts), 0);
}

/** Whether one place on this table can be worse to be pushed to than another. */
export function hasPitfalls({ state }: Appraisal): boolean {
  return (
    state.combatants.some(({ position, profile }) => position.z > 0 && profile.speeds.fly === 0) ||
    zonesOf(state).some(({ zone }) => zone.impacts?.length)
  );
}

/** What the place where a push ends does for the target's side. */
export function valueOfLanding(appraisal: Appraisal, target: Combatant, source: Combatant, feet: number): number {
  if (target.id === source.id || !hasPitfalls(appraisal)) return 0;
  const { position, drop } = landingOf(appraisal.state, target, source, feet);
  const zones = zonesAt(appraisal, target, position) - zonesAt(appraisal, target, target.position);
  return valueOfFall(appraisal, target, drop) + zones;
}

/** No push changes things by more for the target's side, whichever way it goes. */
export function mostOfLanding(appraisal: Appraisal, target: Combatant): number {
  if (!hasPitfalls(appraisal)) return 0;
  const { state } = appraisal;
  const drop = target.profile.speeds.fly > 0 ? 0 : target.position.z * state.board.cellFeet;
  return zonesOf(state).reduce(
    (sum, { bearer, zone }) => sum + Math.abs(impactValue(appraisal, bearer, target, zone.impacts)),
    -valueOfFall(appraisal, target, drop),
  );
}
