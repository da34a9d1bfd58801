import { message } from "../../engine/message.js";
import { afterLapse, type Lapse } from "../../engine/rules/procedure/lapses.js";
import type { Procedure } from "../../engine/rules/procedure/run.js";
import { findToken } from "../host/host.js";
import { runAtTable } from "../turn/live-table.js";
import { isApplied, runLogged } from "../turn/resumable.js";
import type { Session } from "../fight/controller.js";
import type { Log } from "../fight/under-way.js";
import type { Deed } from "./deeds.js";

/** The answer to something that a person did with this creature is one step for undo, if it changes anything. */
export function recordAnswer({ controller }: Session, id: string, work: () => Promise<unknown>): Promise<unknown> {
  const name = message("Table.played.answer", { name: findToken(id)?.name ?? "" });
  const group = `answer:${Math.random()}`;
  return controller.history.record({ group, names: { step: name, turn: name }, onlyIfChanged: true }, work);
}

/** Ends the effects that the module has put on a creature until this happens. */
export async function answerLapse(session: Session, id: string, lapse: Lapse): Promise<void> {
  await recordAnswer(session, id, () => runAtTable(session, id, afterLapse(id, lapse, isApplied)));
}

/** Where a reload has cut the answers to a card short. */
export interface CutShortAt {
  readonly part: string;
  readonly log: Log;
}

/** Plays the rules' answers to one card, part by part. After a reload it passes over those that have been played. */
export class CardAnswers {
  readonly session: Session;
  readonly #deed: Deed;
  #cutShortAt?: CutShortAt;

  constructor(session: Session, deed: Deed, cutShortAt?: CutShortAt) {
    this.session = session;
    this.#deed = deed;
    this.#cutShortAt = cutShortAt;
  }

  /** The part that was cut short is still to come. */
  get isCatchingUp(): boolean {
    return !!this.#cutShortAt;
  }

  /** `conclude` acts on the result, within the same step for undo. */
  async play<Result>(
    part: string,
    procedure: Procedure<Result>,
    conclude?: (result: Result) => Promise<unknown>,
  ): Promise<void> {
    if (this.#cutShortAt && this.#cutShortAt.part !== part) return;
    const playback = this.#cutShortAt?.log;
    this.#cutShortAt = undefined;
    const { by, card } = this.#deed;
    await recordAnswer(this.session, by.id, async () => {
      const work = { kind: "card", id: by.id, cardId: card.id, part } as const;
      const result = await runLogged(this.session, work, procedure, { playback });
      await conclude?.(result);
    });
  }

  lapse(id: string, lapse: Lapse): Promise<void> {
    return this.play(`${lapse} ${id}`, afterLapse(id, lapse, isApplied));
  }
}
