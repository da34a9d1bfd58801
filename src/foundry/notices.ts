import { type Message, message, TacticianError } from "../engine/message.js";
import { display, type Notice, show } from "./display.js";
import { localize, localizeAsHtml } from "./host.js";

const MAX_NOTICES = 8;

const warned = new Set<string>();
let lastId = 0;

/** Tells the GM. A text that is still on show is not repeated. */
export function notify(level: Notice["level"], text: Message): void {
  const { notices } = display();
  if (notices.some((notice) => localize(notice.text) === localize(text))) return;
  show({ notices: [...notices, { id: ++lastId, level, text }].slice(-MAX_NOTICES) });
  if (level === "warning") ui.notifications.warn(localizeAsHtml(text));
  if (level === "error") ui.notifications.error(localizeAsHtml(text));
}

/** For a state of affairs that lasts: the GM hears of it once in a fight. */
export function warnOnce(text: Message): void {
  if (!warned.has(localize(text))) notify("warning", text);
  warned.add(localize(text));
}

export function clearNotices(): void {
  warned.clear();
  show({ notices: [] });
}

export function causeOf(error: unknown): Message {
  if (error instanceof TacticianError) return error.detail;
  console.error(error);
  return message("Table.unexpected", { error: error instanceof Error ? error.message : String(error) });
}

export function dismissNotice(id: number): void {
  show({ notices: display().notices.filter((notice) => notice.id !== id) });
}
