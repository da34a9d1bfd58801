import { exploreTurn } from "../../planning/explorer.js";
import type { ExploreOptions } from "../../planning/plan.js";
import { shouldResist, shouldUseReaction } from "../../planning/reactions/reactions.js";
import { combatantOf, isUp } from "../../rules/creature/creature.js";
import type { Combatant, Lethality, SimulationState, Temperament } from "../../model/state.js";
import type { TurnAction } from "../../model/turn.js";
import { PASS, type Policy } from "../policy.js";

export interface TacticianSettings extends Pick<ExploreOptions, "weights" | "threshold"> {
  /** For every creature of the side. Without it, each keeps its own. */
  readonly temperament?: Temperament;
  /** For this side alone. Without it, the table's. */
  readonly lethality?: Lethality;
}

/** A plan that gave a kill or a condition more than this chance was partly counting on it. */
const COUNTED_ON = 0.1;

function isOnlyHurt(before: Combatant, after: Combatant): boolean {
  const { effects, position, reactionUsed, concentratingOn } = before;
  if (isUp(before) !== isUp(after) || concentratingOn !== after.concentratingOn) return false;
  return effects === after.effects && position === after.position && reactionUsed === after.reactionUsed;
}

/** Plain damage to a creature that the plan goes on attacking, or has finished with, changes nothing that matters. */
const holdsTo: Policy["holdsTo"] = (rest, step, before, after) => {
  if (step.type !== "action" || step.targets.length === 0 || !step.odds) return false;
  if (step.odds.some(({ dropChance, failChance = 0 }) => Math.max(dropChance, failChance) > COUNTED_ON)) return false;
  const staysOnTarget = (next: TurnAction): boolean =>
    next.type !== "action" || next.targets.every((id) => step.targets.includes(id));
  return (
    rest.every(staysOnTarget) &&
    before.combatants.length === after.combatants.length &&
    before.combatants.every((creature, index) => isOnlyHurt(creature, after.combatants[index]!))
  );
};

/** The planner, asked again whenever a roll or a reaction has changed something that matters. */
export function tactician({ temperament, lethality, ...options }: TacticianSettings): Policy {
  const view = (state: SimulationState): SimulationState =>
    lethality ? { ...state, options: { ...state.options, lethality } } : state;
  return {
    enlist: (creature) => (temperament ? { ...creature, temperament } : creature),
    plan(state, id, budget) {
      const { bestPath, morale } = exploreTurn(view(state), id, { ...options, budget, alternatives: 0 });
      return {
        steps: [...bestPath.steps, PASS],
        givesUp: morale !== undefined || !!combatantOf(state, id).orders?.fleeTo,
      };
    },
    holdsTo,
    react: (state, id, trigger, choices) => shouldUseReaction(view(state), id, trigger, choices).use,
    resist: (state, id, sourceId, impact) => shouldResist(view(state), id, sourceId, impact),
  };
}
