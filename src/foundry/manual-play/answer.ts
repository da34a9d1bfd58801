import { message } from "../../engine/message.js";
import { afterLapse, type Lapse } from "../../engine/rules/procedure/lapses.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import { findToken } from "../host/host.js";
import { runAtTable } from "../turn/live-table.js";
import { isApplied, runLogged, runResumable, type SelfContained } from "../turn/resumable.js";
import type { Session } from "../fight/controller.js";
import type { Log } from "../fight/under-way.js";
import { notePart } from "../fight/record.js";

/** The answer to something that a person did with this creature is one step for undo, if it changes anything. */
function recordAnswer({ controller }: Session, id: string, work: () => Promise<unknown>): Promise<unknown> {
  const name = message("Table.played.answer", { name: findToken(id)?.name ?? "" });
  const group = `answer:${Math.random()}`;
  return controller.history.record({ group, id, names: { step: name, turn: name }, onlyIfChanged: true }, work);
}

/** Ends the effects that the module has put on a creature until this happens. */
export async function answerLapse(session: Session, id: string, lapse: Lapse): Promise<void> {
  await recordAnswer(session, id, () => runAtTable(session, id, afterLapse(id, lapse, isApplied)));
}

/** `by` is the creature with which a person did what is answered. */
export function runAnswer(session: Session, by: string, work: SelfContained): Promise<unknown> {
  return recordAnswer(session, by, () => runResumable(session, work));
}

/** Plays the rules' answers to one card, part by part. After a reload it passes over those that have been played. */
export class CardAnswers {
  readonly session: Session;
  readonly #id: string;
  #reached?: string;
  #log?: Log;

  /** `reached` is the latest part that began before a reload, and has a `log` if it was cut short. */
  constructor(session: Session, id: string, reached?: string, log?: Log) {
    this.session = session;
    this.#id = id;
    this.#reached = reached;
    this.#log = log;
  }

  /** The part that was cut short is still to come. */
  get isCatchingUp(): boolean {
    return !!this.#log;
  }

  /** `conclude` acts on the result, within the same step for undo. */
  async play<Result>(
    part: string,
    procedure: Procedure<Result>,
    conclude?: (result: Result) => Promise<unknown>,
  ): Promise<void> {
    const [{ session }, id, reached, playback] = [this, this.#id, this.#reached, this.#log];
    if (reached === part) this.#reached = this.#log = undefined;
    if (reached && !(reached === part && playback)) return;
    await recordAnswer(session, id, async () => {
      const onSave = (): void => notePart(session.fight, part);
      const result = await runLogged(session, { kind: "card", id }, procedure, { playback, onSave });
      await conclude?.(result);
    });
  }

  lapse(id: string, lapse: Lapse): Promise<void> {
    return this.play(`${lapse} ${id}`, afterLapse(id, lapse, isApplied));
  }
}
