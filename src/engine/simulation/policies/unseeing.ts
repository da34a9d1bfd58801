import type { GridPosition } from "../../board/types.js";
import type { SimulationState } from "../../model/state.js";
import { areEnemies, combatantOf, isInPlay, withCombatants } from "../../rules/creature/creature.js";
import { knowsOf } from "../../rules/perception/knowledge.js";
import type { Policy } from "../policy.js";

/** The planner as a table has it by default: it knows only where its side perceives an enemy, or last did. It is good for one fight. */
export function unseeing(planner: Policy): Policy {
  const sightings = new Map<string, GridPosition>();
  const look = (table: SimulationState, id: string): { state: SimulationState; seesAll: boolean } => {
    const state = { ...table, options: { ...table.options, knowsPositions: false } };
    const self = combatantOf(state, id);
    let seesAll = true;
    const combatants = state.combatants.map((other) => {
      if (!areEnemies(self, other) || !isInPlay(other)) return other;
      if (knowsOf(state, self, other)) sightings.set(other.id, other.position);
      else seesAll = false;
      return { ...other, lastSeenAt: sightings.get(other.id) };
    });
    return { state: withCombatants(state, combatants), seesAll };
  };
  return {
    ...planner,
    plan(table, id, budget) {
      const { state, seesAll } = look(table, id);
      const intention = planner.plan(state, id, budget);
      // A move may bring an enemy into view, so the rest is planned from where it ends.
      const end = seesAll ? 0 : intention.steps.findIndex(({ type }) => type === "move") + 1;
      return end > 0 ? { ...intention, steps: intention.steps.slice(0, end) } : intention;
    },
    react: (table, id, trigger, options) => planner.react(look(table, id).state, id, trigger, options),
  };
}
