/**
 * Who falls first. A side takes the least damage by dropping its opponents in the order of their damage for the time
 * that each takes to drop (Smith's rule in scheduling), and whoever falls sooner brings on the fall of all after it.
 * So allies agree on a target unasked, and the one that the enemy will go for takes the most care.
 */
import type { Combatant } from "../rules/state.js";
import type { Appraisal } from "./appraisal.js";
import { unaffected } from "./suppose.js";
import { PRECEDENCE } from "./weights.js";

/** Of each side, the nearest to the deciding creature. */
const RANKED = 8;
/** Hit points a round, so that a creature which nobody can hurt still has a place in the order. */
const LEAST_DAMAGE = 0.5;

/** How much its opponents gain for each turn spent on it, raised to a power so that a small lead decides. */
function urgencyOf(appraisal: Appraisal, creature: Combatant): number {
  const opponents = appraisal.opponentsOf(creature);
  let [possible, inRange] = [LEAST_DAMAGE, LEAST_DAMAGE];
  for (const opponent of opponents) {
    const damage = appraisal.estimateDamagePotential(unaffected(opponent), unaffected(creature));
    possible += damage;
    inRange += damage * (appraisal.canEngage(opponent, creature) ? 1 : PRECEDENCE.outOfRange);
  }
  const turns = ((creature.hp + creature.temporaryHp) * opponents.length) / possible + PRECEDENCE.overkill;
  return ((appraisal.threatOf(creature) * inRange) / possible / turns) ** PRECEDENCE.sharpness;
}

/** A factor on each creature's future: above 1 for those who come first. The futures of the side add up as before. */
export function precedenceOf(appraisal: Appraisal, side: readonly Combatant[]): [id: string, factor: number][] {
  const ranked = side.slice(0, RANKED).map((creature) => ({
    id: creature.id,
    threat: appraisal.threatOf(creature),
    urgency: urgencyOf(appraisal, creature),
  }));
  const sumOf = (part: (each: (typeof ranked)[number], index: number) => number) =>
    ranked.reduce((sum, each, index) => sum + part(each, index), 0);
  const behind = ranked.map((one) =>
    sumOf((other) => other.threat * (other === one ? 1 : one.urgency / (one.urgency + other.urgency))),
  );
  const scale = sumOf(({ threat }) => threat) / sumOf(({ threat }, index) => threat * behind[index]!);
  return ranked.map(({ id }, index) => [id, scale * behind[index]!]);
}
