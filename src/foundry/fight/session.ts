import { type Message, message, TacticianError } from "../../engine/message.js";
import { isLeaderTab } from "../turn/leader-tab.js";
import { type Fight, localize, localizeAsHtml, MODULE_ID } from "../host/host.js";

export function exists(fight: Fight): boolean {
  return game.combats.some((other) => other === fight);
}

/** Checked again after every wait. */
export function requireLeaderTab({ fight, tenure }: { fight: Fight; tenure: AbortSignal }): void {
  if (!exists(fight)) throw new TacticianError(message("Table.fightGone"));
  if (!isLeaderTab() || tenure.aborted) throw new TacticianError(message("Table.notActiveGm"));
}

/** Sends the lines so far to the GMs as one message. Players' clients hold it too, so it tells only what has happened. */
export async function whisper({ lines }: { lines: Message[] }, heading?: Message): Promise<void> {
  if (lines.length === 0) return;
  const items = lines.splice(0).map((line) => `<li>${localizeAsHtml(line)}</li>`);
  const title = heading ? `<p><strong>${localizeAsHtml(heading)}</strong></p>` : "";
  await ChatMessage.create({
    content: `<div class="${MODULE_ID}-summary">${title}<ul>${items.join("")}</ul></div>`,
    speaker: { alias: localize(message("Whisper.speaker")) },
    whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id),
  });
}
