import { exploreTurn } from "../src/engine/planning/explorer.js";
import type { SimulationState } from "../src/engine/model/state.js";
import { dropCaches } from "../src/engine/scoring/caches.js";
import { playFight } from "../src/engine/simulation/fight.js";
import { tactician } from "../src/engine/simulation/policies/tactician.js";
import { PASS, type Policy } from "../src/engine/simulation/policy.js";

export interface Turn {
  readonly state: SimulationState;
  readonly id: string;
}

/** Milliseconds. CPU time covers all threads, and is not stretched by other work on the machine. */
export interface Timing {
  readonly wall: number;
  readonly cpu: number;
}

export function timed<Result>(work: () => Result): Timing & { readonly result: Result } {
  const cpuBefore = process.cpuUsage();
  const start = performance.now();
  const result = work();
  const wall = performance.now() - start;
  const { user, system } = process.cpuUsage(cpuBefore);
  return { wall, cpu: (user + system) / 1000, result };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

/** Plays the planner against itself for at most `rounds`, and gives the position at the start of each turn. */
export function turnsOf(start: SimulationState, seed: number, rounds = Infinity): Turn[] {
  const planner = tactician({});
  const turns: Turn[] = [];
  const policy: Policy = {
    ...planner,
    plan(state, id, budget) {
      if (state.round > rounds) return { steps: [PASS], givesUp: true };
      if (budget.kind === "turn" && budget.done.length === 0 && budget.feetMoved === 0) turns.push({ state, id });
      return planner.plan(state, id, budget);
    },
  };
  playFight(start, { policies: { monsters: policy, party: policy }, seed });
  return turns;
}

/** Each combatant's turn in one position. */
export function everyTurn(state: SimulationState): Turn[] {
  return state.combatants.map(({ id }) => ({ state, id }));
}

/** Caches hang on the identity of boards and profiles, so a copy has none. */
export function forgotten<Data>(data: Data): Data {
  dropCaches();
  return structuredClone(data);
}

function timeTurn({ state, id }: Turn): Timing {
  const { wall, cpu } = timed(() => exploreTurn(state, id));
  return { wall, cpu };
}

/** Each turn as the first of a fight. */
export function coldTimings(turns: readonly Turn[]): Timing[] {
  return turns.map((turn) => timeTurn(forgotten(turn)));
}

/** The turns of one fight in order, each with what the earlier ones left in the caches. No turn is asked twice. */
export function warmTimings(turns: readonly Turn[]): Timing[] {
  return forgotten(turns).map(timeTurn);
}

/** Megabytes in use after a full collection, with the fight and the caches that hang on it held alive. */
export function liveHeap(fight: SimulationState): number {
  const held = new Set([fight]);
  gc!();
  const { heapUsed } = process.memoryUsage();
  held.clear();
  return heapUsed / 1e6;
}
