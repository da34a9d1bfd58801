import { message } from "../../engine/message.js";
import { afterLapse, type Lapse } from "../../engine/rules/procedure/lapses.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import { findToken } from "../host/host.js";
import { runAtTable } from "../turn/live-table.js";
import { isApplied } from "../turn/resumable.js";
import type { Session } from "../fight/controller.js";

interface Options<Result> {
  /** A creature that may have dropped to 0 HP a moment ago. */
  readonly justHurt?: string;
  /** Acts on the result, within the same step for undo. */
  readonly conclude?: (result: Result) => Promise<unknown>;
}

/** The answer to something that a person did with this creature is one step for undo, if it changes anything. */
export function recordAnswer({ controller }: Session, id: string, work: () => Promise<unknown>): Promise<unknown> {
  const name = message("Table.played.answer", { name: findToken(id)?.name ?? "" });
  const group = `answer:${Math.random()}`;
  return controller.history.record({ group, names: { step: name, turn: name }, onlyIfChanged: true }, work);
}

/** Plays the rules' answer to something that a person did with this creature. */
export async function answerAtTable<Result>(
  session: Session,
  id: string,
  procedure: Procedure<Result>,
  { justHurt, conclude }: Options<Result> = {},
): Promise<void> {
  await recordAnswer(session, id, async () => {
    const result = await runAtTable(session, procedure, { living: new Set(justHurt ? [justHurt] : []) });
    await conclude?.(result);
  });
}

/** Ends the effects that the module has put on a creature until this happens. */
export function answerLapse(session: Session, id: string, lapse: Lapse): Promise<void> {
  return answerAtTable(session, id, afterLapse(id, lapse, isApplied));
}
