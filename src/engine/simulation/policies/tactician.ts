import { exploreTurn } from "../../planning/explorer.js";
import type { ExploreOptions } from "../../planning/plan.js";
import { shouldResist, shouldUseReaction } from "../../planning/reactions.js";
import type { Lethality, SimulationState, Temperament } from "../../rules/state.js";
import { PASS, type Policy } from "../policy.js";

export interface TacticianSettings extends Pick<ExploreOptions, "weights" | "threshold"> {
  /** For every creature of the side. Without it, each keeps its own. */
  readonly temperament?: Temperament;
  /** For this side alone. Without it, the table's. */
  readonly lethality?: Lethality;
}

/** The planner, asked again after every roll and reaction, as it is at a real table. */
export function tactician({ temperament, lethality, ...options }: TacticianSettings): Policy {
  const view = (state: SimulationState): SimulationState =>
    lethality ? { ...state, options: { ...state.options, lethality } } : state;
  return {
    enlist: (creature) => (temperament ? { ...creature, temperament } : creature),
    plan(state, id, budget) {
      const { bestPath, morale } = exploreTurn(view(state), id, { ...options, budget, alternatives: 0 });
      return { steps: [...bestPath.steps, PASS], givesUp: morale !== undefined };
    },
    react: (state, id, trigger, choices) => shouldUseReaction(view(state), id, trigger, choices).use,
    resist: (state, id, sourceId, impact) => shouldResist(view(state), id, sourceId, impact),
  };
}
