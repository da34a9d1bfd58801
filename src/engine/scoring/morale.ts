import type { Combatant, SimulationState } from "../model/state.js";
import { areAllies, areEnemies, isInPlay } from "../rules/creature/creature.js";
import { isRooted } from "../rules/creature/effective-stats.js";
import { SUMMONED } from "../rules/creature/summoned.js";
import { temperamentOf } from "./temperaments.js";
import { LEADER_HP, MORALE_BREAKS_AT } from "./weights.js";

type Shock = "leaderFallen" | "alliesLost";

/** The leader is the one with the most hit points, if it plainly outdoes the creature. Nobody mourns what was summoned. */
export function shocksTo({ combatants }: SimulationState, creature: Combatant): Shock[] {
  const band = combatants.filter(
    (other) => areAllies(creature, other) && !other.hidden && !other.marks?.includes(SUMMONED),
  );
  const most = Math.max(LEADER_HP * creature.profile.maxHp, ...band.map(({ profile }) => profile.maxHp));
  const leaders = band.filter(({ profile }) => profile.maxHp === most);
  const shocks: Shock[] = [];
  if (leaders.length > 0 && !leaders.some(isInPlay)) shocks.push("leaderFallen");
  // A leader who was its only ally is one loss, not two.
  const lost = band.filter((other) => !isInPlay(other));
  if (2 * lost.length >= band.length && lost.some((other) => !leaders.includes(other))) shocks.push("alliesLost");
  return shocks;
}

/** A hurt or shaken creature gives up once its side has the worse of it. It yields if it cannot run. */
export function brokenMorale(state: SimulationState, creature: Combatant): "flees" | "yields" | undefined {
  const temperament = temperamentOf(creature);
  if (!state.options.morale || temperament === "mindless" || creature.profile.character) return undefined;
  // It is running already, and knows where to.
  if (creature.orders?.fleeTo) return undefined;
  const share = MORALE_BREAKS_AT[temperament === "coward" ? "coward" : "others"];
  if (creature.hp > creature.maxHp * share * 2 ** shocksTo(state, creature).length) return undefined;
  const hpOf = (test: typeof areAllies) =>
    state.combatants.reduce((sum, other) => sum + (isInPlay(other) && test(creature, other) ? other.hp : 0), 0);
  if (temperament !== "coward" && hpOf(areAllies) >= hpOf(areEnemies)) return undefined;
  return isRooted(creature, state.rules) || Math.max(...Object.values(creature.profile.speeds)) === 0
    ? "yields"
    : "flees";
}
