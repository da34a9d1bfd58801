import { areEnemies, findCombatant, isInPlay, isUp } from "./creature.js";
import { has } from "./effective-stats.js";
import type { Combatant, SimulationState } from "../../model/state.js";

/** Whom a creature is frightened of. Where nobody has recorded the source, it could be any enemy, so each one counts. */
export function sourcesOfFear(state: SimulationState, creature: Combatant): Combatant[] {
  if (!has(creature, "frightened")) return [];
  const sources = creature.effects
    .filter(({ conditions }) => conditions?.includes("frightened"))
    .flatMap(({ sourceId = creature.id }) =>
      sourceId === creature.id
        ? state.combatants.filter((other) => areEnemies(creature, other) && isInPlay(other))
        : (findCombatant(state, sourceId) ?? []),
    );
  return [...new Set(sources)].filter(isUp);
}
