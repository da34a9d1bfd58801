/**
 * Who falls first. A side takes the least damage by dropping its opponents in the order of their damage for the time
 * that each takes to drop (Smith's rule in scheduling), and whoever falls sooner brings on the fall of all after it.
 * So allies agree on a target unasked, and the one that the enemy will go for takes the most care.
 */
import type { Combatant } from "../../model/state.js";
import type { Opposition } from "../opposition.js";
import { lossesOf } from "./revival.js";
import { unaffected } from "./what-if.js";
import { LEAST_DAMAGE, PRECEDENCE, RANKED } from "../weights.js";

/** The turns that its opponents need to drop it, and the share of their damage that can reach it at once. */
function effortOf(opposition: Opposition, creature: Combatant): { turns: number; reached: number } {
  const opponents = opposition.opponentsOf(creature);
  let [possible, inRange] = [LEAST_DAMAGE, LEAST_DAMAGE];
  for (const opponent of opponents) {
    const damage = opposition.estimateDamagePotential(unaffected(opponent), unaffected(creature));
    possible += damage;
    inRange += damage * (opposition.canEngage(opponent, creature) ? 1 : PRECEDENCE.outOfRange);
  }
  const turns = ((creature.hp + creature.temporaryHp) * opponents.length) / possible + PRECEDENCE.overkill;
  return { turns, reached: inRange / possible };
}

/** A factor on each creature's future: above 1 for those who come first. The futures of the side add up as before. */
export function precedenceOf(opposition: Opposition, side: readonly Combatant[]): [id: string, factor: number][] {
  const nearest = side.slice(0, RANKED);
  const losses = lossesOf(opposition, nearest);
  const ranked = nearest.map((creature, index) => {
    const { turns, reached } = effortOf(opposition, creature);
    const [threat, loss] = [opposition.threatOf(creature), losses[index]!];
    // The power lets a small lead decide.
    const urgency = ((loss * reached) / turns) ** PRECEDENCE.sharpness;
    return { id: creature.id, threat, urgency, stake: loss * (turns / threat) ** PRECEDENCE.byTime };
  });
  const sumOf = (part: (each: (typeof ranked)[number], index: number) => number) =>
    ranked.reduce((sum, each, index) => sum + part(each, index), 0);
  const futures = ranked.map(
    (one) =>
      one.stake * sumOf((other) => other.threat * (other === one ? 1 : one.urgency / (one.urgency + other.urgency))),
  );
  const scale = sumOf(({ threat }) => threat) / sumOf((_, index) => futures[index]!);
  return ranked.map(({ id, threat }, index) => [id, (scale * futures[index]!) / threat]);
}
