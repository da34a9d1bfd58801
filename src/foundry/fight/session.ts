import { type Message, message, TacticianError } from "../../engine/message.js";
import { isLeaderTab } from "../turn/leader-tab.js";
import { isHidden } from "../../dnd5e/perform/secrecy.js";
import type { FightController, Session } from "./controller.js";
import { type Fight, findToken, localize, localizeAsHtml, MODULE_ID, tokensAround } from "../host/host.js";

export function exists(fight: Fight): boolean {
  return game.combats.some((other) => other === fight);
}

/** Checked again after every wait. */
export function requireLeaderTab({ fight, tenure }: { fight: Fight; tenure: AbortSignal }): void {
  if (!exists(fight)) throw new TacticianError(message("Table.fightGone"));
  if (!isLeaderTab() || tenure.aborted) throw new TacticianError(message("Table.notActiveGm"));
}

/** A name that a token in sight bears too gives nobody away. */
function namesHidden(fight: Fight, lines: readonly unknown[]): boolean {
  const text = JSON.stringify(lines);
  const named = tokensAround(fight).filter(({ name }) => text.includes(JSON.stringify(name)));
  return named.some(({ name }) => named.every((token) => token.name !== name || isHidden(token)));
}

/** The summary is to stay on this client if this creature is hidden. */
export function concerning(session: Summary, id: string | undefined): void {
  const token = id && findToken(id);
  if (token && isHidden(token)) session.isSecret = true;
}

interface Summary extends Pick<Session, "fight" | "lines" | "isSecret"> {
  readonly controller: Pick<FightController, "notices">;
}

/**
 * Sends the lines so far to the GMs as one message. Players' clients hold it too, so it tells only what has happened,
 * and one that concerns a hidden creature is a notice instead.
 */
export async function whisper(session: Summary, heading?: Message): Promise<void> {
  const { controller, fight, isSecret } = session;
  const lines = session.lines.splice(0);
  session.isSecret = false;
  if (lines.length === 0) return;
  const all = heading ? [heading, ...lines] : lines;
  if (isSecret || namesHidden(fight, all))
    return controller.notices.tell(message("Whisper.secret", { text: all.map(localize).join("\n• ") }));
  const items = lines.map((line) => `<li>${localizeAsHtml(line)}</li>`);
  const title = heading ? `<p><strong>${localizeAsHtml(heading)}</strong></p>` : "";
  await ChatMessage.create({
    content: `<div class="${MODULE_ID}-summary">${title}<ul>${items.join("")}</ul></div>`,
    speaker: { alias: localize(message("Whisper.speaker")) },
    whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id),
  });
}
