/** Who has been summoned, and whom a creature can summon. */
import { LIMITS } from "../../board/limits.js";
import type { CombatProfile } from "../../model/profile.js";
import type { Combatant, SimulationState } from "../../model/state.js";
import type { Summoning } from "../mechanics/outcomes/summon.js";
import { isUp } from "./creature.js";

/**
 * The mark of a summoned creature, and the id of the effect that keeps it here. However that effect ends, the mark
 * without it says that the creature is to leave.
 */
export const SUMMONED = "summoned";

function isSummoned({ marks }: Combatant): boolean {
  return marks?.includes(SUMMONED) ?? false;
}

export function isDueToLeave(creature: Combatant): boolean {
  return isSummoned(creature) && !creature.dead && !creature.effects.some(({ id }) => id === SUMMONED);
}

export function keyOfStatBlock({ creature, uuid }: Pick<Summoning, "creature" | "uuid">): string {
  return uuid ?? creature;
}

/** The id of the effect that a summoner bears while these creatures are on their way. */
export function callOf(summoning: Summoning): string {
  return `calling:${keyOfStatBlock(summoning)}`;
}

/** A summoned creature summons no others. */
export function statBlockFor(summoner: Combatant, summoning: Summoning): CombatProfile | undefined {
  const { summonable = {} } = summoner.profile;
  const key = keyOfStatBlock(summoning);
  return Object.hasOwn(summonable, key) && !isSummoned(summoner) ? summonable[key] : undefined;
}

/** How many more creatures the fight can hold. */
export function roomIn({ combatants }: SimulationState): number {
  const counted = combatants.filter(({ hidden, side }) => !hidden || side !== "neutral");
  return Math.max(0, Math.min(LIMITS.combatants - counted.filter(isUp).length, LIMITS.tokens - counted.length));
}
