import type { Procedure } from "../../engine/rules/procedure/run.js";
import type { Table } from "../../engine/rules/procedure/table.js";
import { recorded } from "../turn/history.js";
import { runAtTable } from "../turn/live-table.js";
import type { Session } from "../turn/session.js";

const PASSIVE: readonly (keyof Table)[] = ["read", "chooseReaction", "chooseResistance", "report"];

let answers = 0;

/**
 * Plays the rules' answer to something that a person did. It becomes a step for undo only from its first change on,
 * since most answers change nothing.
 */
export async function answerAtTable<Result>(session: Session, procedure: Procedure<Result>): Promise<Result> {
  let next = procedure.next();
  function* relay(goesOn: (method: keyof Table) => boolean): Procedure {
    while (!next.done && goesOn(next.value.method)) next = procedure.next(yield next.value);
  }
  await runAtTable(
    session,
    relay((method) => PASSIVE.includes(method)),
  );
  if (!next.done)
    await recorded(session.fight, `answer:${++answers}`, () =>
      runAtTable(
        session,
        relay(() => true),
      ),
    );
  return next.value as Result;
}
