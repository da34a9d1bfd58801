import type { SimulationState } from "../../model/state.js";
import type { AsyncTable, Table } from "./table.js";
import { withAllegiances } from "../creature/allegiance.js";

interface Call {
  readonly method: keyof Table;
  readonly request: unknown;
}

/** Rules that pause at each call to the table, so that one text serves an instant referee and a slow host. */
export type Procedure<Result = void> = Generator<Call, Result, unknown>;

export function* ask<Method extends keyof Table>(
  method: Method,
  request: Parameters<Table[Method]>[0],
): Procedure<ReturnType<Table[Method]>> {
  return (yield { method, request }) as ReturnType<Table[Method]>;
}

/** Runs a procedure that sees the table through `adjust`, as for a moment that has already passed. */
export function* seeing<Result>(
  adjust: (state: SimulationState) => SimulationState,
  procedure: Procedure<Result>,
): Procedure<Result> {
  let next = procedure.next();
  while (!next.done) {
    const answer = yield next.value;
    next = procedure.next(next.value.method === "read" ? adjust(answer as SimulationState) : answer);
  }
  return next.value;
}

/** A procedure that needs nothing of the table. */
// eslint-disable-next-line require-yield
export function* immediately<Result>(result: Result): Procedure<Result> {
  return result;
}

const unfinished = new WeakMap<SimulationState, readonly string[]>();

/** Runs an ability so that whatever it leads to can tell that it is under way, and does not set it off again. */
export function underWay<Result>(id: string, key: string, procedure: Procedure<Result>): Procedure<Result> {
  return seeing((state) => {
    const seen = { ...state };
    unfinished.set(seen, [...(unfinished.get(state) ?? []), `${id} ${key}`]);
    return seen;
  }, procedure);
}

export function isUnderWay(state: SimulationState, id: string, key: string): boolean {
  return unfinished.get(state)?.includes(`${id} ${key}`) ?? false;
}

function asTheRulesSee({ method }: Call, answer: unknown): unknown {
  return method === "read" ? withAllegiances(answer as SimulationState) : answer;
}

export function runSync<Result>(procedure: Procedure<Result>, table: Table): Result {
  let next = procedure.next();
  while (!next.done)
    next = procedure.next(asTheRulesSee(next.value, table[next.value.method](next.value.request as never)));
  return next.value;
}

export async function runAsync<Result>(procedure: Procedure<Result>, table: AsyncTable): Promise<Result> {
  let next = procedure.next();
  while (!next.done)
    next = procedure.next(asTheRulesSee(next.value, await table[next.value.method](next.value.request as never)));
  return next.value;
}
