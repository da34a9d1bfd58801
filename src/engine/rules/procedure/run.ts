import type { SimulationState } from "../../model/state.js";
import type { AsyncTable, Table } from "./table.js";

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

export function runSync<Result>(procedure: Procedure<Result>, table: Table): Result {
  let next = procedure.next();
  while (!next.done) next = procedure.next(table[next.value.method](next.value.request as never));
  return next.value;
}

export async function runAsync<Result>(procedure: Procedure<Result>, table: AsyncTable): Promise<Result> {
  let next = procedure.next();
  while (!next.done) next = procedure.next(await table[next.value.method](next.value.request as never));
  return next.value;
}
