import { exploreTurn } from "../../engine/planning/explorer.js";
import type { ExploreOptions } from "../../engine/planning/plan.js";
import { shouldResist, shouldUseReaction } from "../../engine/planning/reactions/reactions.js";
import type { Action } from "../../engine/model/action.js";
import type { SimulationState } from "../../engine/model/state.js";
import type { TurnBudget } from "../../engine/model/turn.js";
import { buildEscapeDangerMap } from "../../engine/scoring/position/danger-map.js";
import { Forecaster } from "../../engine/simulation/forecast.js";
import type { Impact } from "../../engine/model/ability.js";
import type { TriggerEvent } from "../../engine/model/event.js";

/** How long a forecast plays before it reports, in milliseconds. */
const FORECAST_BATCH_MS = 100;

/** What one line keeps between its jobs. Several lines may share the main thread. */
export interface JobMemory {
  forecaster?: Forecaster;
}

/** The work that is kept off the main thread. Input and output are plain data. */
const JOBS = {
  plan: (state: SimulationState, input: { id: string; options: ExploreOptions }) =>
    exploreTurn(state, input.id, input.options),

  react: (state: SimulationState, input: { id: string; trigger: TriggerEvent; options: readonly Action[] }) =>
    shouldUseReaction(state, input.id, input.trigger, input.options),

  resist: (state: SimulationState, input: { id: string; sourceId: string; impact: Impact }) =>
    shouldResist(state, input.id, input.sourceId, input.impact),

  danger: (state: SimulationState, input: { id: string }) => buildEscapeDangerMap(state, input.id),

  /** Plays on from where the last call stopped, unless `restart` is set. */
  forecast: (
    state: SimulationState,
    input: { restart: boolean; fights: number; seed: number; turnId?: string; budget?: TurnBudget },
    memory: JobMemory,
  ) => {
    if (input.restart) memory.forecaster = undefined;
    const forecaster = (memory.forecaster ??= new Forecaster(state, input));
    const stopAt = performance.now() + FORECAST_BATCH_MS;
    for (let left = input.fights; left > 0 && performance.now() < stopAt; left--) forecaster.playFight();
    return forecaster.result();
  },
};

type Jobs = typeof JOBS;
export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type JobOutput<Name extends JobName> = ReturnType<Jobs[Name]>;

export function runJob<Name extends JobName>(
  name: Name,
  state: SimulationState,
  input: JobInput<Name>,
  memory: JobMemory,
): JobOutput<Name> {
  return JOBS[name](state, input as never, memory) as JobOutput<Name>;
}
