import type { Procedure } from "../../engine/rules/procedure/run.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { recorded } from "../turn/history.js";
import { runAtTable } from "../turn/live-table.js";
import type { Session } from "../turn/session.js";

const PASSIVE: readonly (keyof Table)[] = ["read", "chooseReaction", "chooseResistance", "report"];

interface Options<Result> {
  /** A creature that may have dropped to 0 HP a moment ago. */
  readonly justHurt?: string;
  /** Acts on the result, within the same step for undo. */
  readonly conclude?: (result: Result) => Promise<unknown>;
}

let answers = 0;

/**
 * Plays the rules' answer to something that a person did. It becomes a step for undo only from its first change on,
 * since most answers change nothing.
 */
export async function answerAtTable<Result>(
  session: Session,
  procedure: Procedure<Result>,
  { justHurt, conclude }: Options<Result> = {},
): Promise<void> {
  const living = new Set(justHurt ? [justHurt] : []);
  let next = procedure.next();
  function* relay(onlyPassive: boolean): Procedure {
    while (!next.done && (!onlyPassive || PASSIVE.includes(next.value.method))) next = procedure.next(yield next.value);
  }
  await runAtTable(session, relay(true), { living });
  const finish = async (): Promise<void> => {
    await runAtTable(session, relay(false), { living });
    await conclude?.(next.value as Result);
  };
  await (next.done ? finish() : recorded(session.fight, `answer:${++answers}`, finish));
}
