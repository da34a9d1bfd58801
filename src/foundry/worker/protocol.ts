import { doorStatesOf, lineageOf, withDoorStates, type DoorState } from "../../engine/board/doors.js";
import type { BoardData } from "../../engine/board/types.js";
import { type Message, message, TacticianError } from "../../engine/message.js";
import type { CombatProfile } from "../../engine/model/profile.js";
import type { Combatant, SimulationState } from "../../engine/model/state.js";
import { type JobInput, type JobName, runJob, type JobMemory } from "./jobs.js";

/**
 * A state whose board and profiles are replaced by numbers. Posting copies an object, and the engine caches by
 * identity, so each of them is posted once and then kept in the worker.
 */
interface PackedState extends Omit<SimulationState, "board" | "combatants"> {
  /** The root of the board's family, so that a door that swings costs no new board. */
  readonly board: number;
  readonly doors: readonly DoorState[];
  readonly combatants: readonly (Omit<Combatant, "profile"> & { readonly profile: number })[];
}

export type WorkerRequest =
  | { readonly keep: number; readonly part: BoardData | CombatProfile }
  | { readonly job: JobName; readonly state: PackedState; readonly input: JobInput<JobName> };

export type Reply = { readonly output: unknown } | { readonly failure: Message };

/** The worker's answer to its first request, by which a crash is told from a script that never loaded. */
export const READY = "ready";

const numbers = new WeakMap<object, number>();
let lastNumber = 0;

export function numberOf(part: BoardData | CombatProfile): number {
  const number = numbers.get(part) ?? ++lastNumber;
  numbers.set(part, number);
  return number;
}

export function pack(state: SimulationState): PackedState {
  const combatants = state.combatants.map((creature) => ({ ...creature, profile: numberOf(creature.profile) }));
  return { ...state, board: numberOf(lineageOf(state.board).root), doors: doorStatesOf(state.board), combatants };
}

/** The worker's side. After each job it keeps only the parts of that job's state. */
export function createServer(reply: (reply: Reply | typeof READY) => void): (request: WorkerRequest) => void {
  const parts = new Map<number, BoardData | CombatProfile>();
  const memory: JobMemory = {};
  return (request) => {
    if (parts.size === 0) reply(READY);
    if ("keep" in request) return void parts.set(request.keep, request.part);
    const { board, doors, combatants, ...facts } = request.state;
    const used = new Set([board, ...combatants.map(({ profile }) => profile)]);
    for (const number of parts.keys()) if (!used.has(number)) parts.delete(number);
    const state = {
      ...facts,
      board: withDoorStates(parts.get(board) as BoardData, doors),
      combatants: combatants.map((creature) => ({
        ...creature,
        profile: parts.get(creature.profile) as CombatProfile,
      })),
    };
    try {
      reply({ output: runJob(request.job, state, request.input, memory) });
    } catch (error) {
      if (error instanceof TacticianError) return reply({ failure: error.detail });
      console.error(error);
      reply({ failure: message("Table.unexpected", { error: String(error) }) });
    }
  };
}
