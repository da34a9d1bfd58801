import { type Message, message, TacticianError } from "../../engine/message.js";
import { isInCharge } from "../charge.js";
import { type Display, display, show } from "../display.js";
import { type Fight, localize, localizeAsHtml, MODULE_ID } from "../host.js";
import { causeOf, notify } from "../notices.js";
import { Superseded } from "../planner/line.js";

/** One piece of work on a fight. Only one is under way at a time, so that two turns never overlap. */
export interface Session {
  readonly fight: Fight;
  /** Aborts when the GM presses stop. A step that has begun is still finished. */
  readonly signal: AbortSignal;
  /** What has happened and is not yet whispered. */
  readonly lines: Message[];
}

let queue: Promise<void> = Promise.resolve();
let underWay: Fight | undefined;
let stopper = new AbortController();

/** Never rejects: the GM is told of whatever goes wrong, and the next piece of work still runs. */
export function enqueue(
  fight: Fight,
  work: (session: Session) => Promise<unknown>,
  signal: AbortSignal = stopper.signal,
): Promise<void> {
  const session: Session = { fight, signal, lines: [] };
  queue = queue.then(async () => {
    underWay = fight;
    if (isInCharge() && exists(fight)) await attempt(() => work(session));
    await attempt(() => whisper(session));
    underWay = undefined;
    show({ activity: "idle", status: undefined });
  });
  return queue;
}

/** Resolves once all the work that is queued now has ended. */
export function queueDrained(): Promise<void> {
  return queue;
}

export function isUnderWay(fight: Fight): boolean {
  return underWay === fight;
}

/** Stops the work under way, and all that waits. */
export function interrupt(): void {
  stopper.abort();
  stopper = new AbortController();
  show({ untilPlayer: false });
}

/** Whether the work succeeded. If not, the GM has been told why. */
export async function attempt(work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Superseded)) notify("error", causeOf(error));
    show({ untilPlayer: false });
    return false;
  }
}

export function exists(fight: Fight): boolean {
  return game.combats.some((other) => other === fight);
}

/** Checked again after every wait. */
export function requireCharge({ fight }: Session): void {
  if (!exists(fight)) throw new TacticianError(message("Table.fightGone"));
  if (!isInCharge()) throw new TacticianError(message("Table.notActiveGm"));
}

/** Shows an activity for as long as the work takes. Planning in the middle of a run is part of that run. */
export async function showing<Result>(
  activity: Display["activity"],
  status: Message,
  work: () => Promise<Result>,
): Promise<Result> {
  const before = display();
  if (activity !== "thinking" || before.activity !== "running") show({ activity, status });
  try {
    return await work();
  } finally {
    show({ activity: before.activity, status: before.status });
  }
}

/** Sends the lines so far to the GMs as one message. */
export async function whisper({ lines }: Pick<Session, "lines">, heading?: Message): Promise<void> {
  if (lines.length === 0) return;
  const items = lines.splice(0).map((line) => `<li>${localizeAsHtml(line)}</li>`);
  const title = heading ? `<p><strong>${localizeAsHtml(heading)}</strong></p>` : "";
  await ChatMessage.create({
    content: `<div class="${MODULE_ID}-summary">${title}<ul>${items.join("")}</ul></div>`,
    speaker: { alias: localize(message("Whisper.speaker")) },
    whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id),
  });
}
