import { type Message, message, TacticianError } from "../engine/message.js";
import { localize, localizeAsHtml } from "./host/host.js";

const MAX_NOTICES = 40;

export interface Notice {
  readonly id: number;
  readonly level: "info" | "warning" | "error";
  readonly text: Message;
  /** It says why the NPCs have halted, and holds only until the GM's next command. */
  readonly fleeting?: boolean;
}

/** What the GM is told about one fight, or about none. */
export class Notices {
  static #lastId = 0;

  list: readonly Notice[] = [];
  /** The id of the notice that each lasting state of affairs was told with, by its text. */
  readonly #told = new Map<string, number>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** A moment, for `withdrawSince`. */
  get mark(): number {
    return Notices.#lastId;
  }

  /** A text that is still on show is not repeated. */
  add(level: Notice["level"], text: Message, { fleeting = false } = {}): void {
    if (this.list.some((notice) => localize(notice.text) === localize(text))) return;
    this.#set([...this.list, { id: ++Notices.#lastId, level, text, fleeting }].slice(-MAX_NOTICES));
    if (level === "warning") ui.notifications.warn(localizeAsHtml(text));
    if (level === "error") ui.notifications.error(localizeAsHtml(text));
  }

  /** For something that may happen again: the GM hears of it each time. */
  tell(text: Message, level: Notice["level"] = "info"): void {
    this.remove((notice) => localize(notice.text) === localize(text));
    this.add(level, text);
  }

  /** For a state of affairs that lasts: the GM hears of it once. */
  warnOnce(text: Message): void {
    if (this.#told.has(localize(text))) return;
    this.add("warning", text);
    this.#told.set(localize(text), this.mark);
  }

  remove(isDone: (notice: Notice) => boolean = () => true): void {
    if (this.list.some(isDone)) this.#set(this.list.filter((notice) => !isDone(notice)));
  }

  /** After an undo. What still holds is told again when it is next seen. */
  withdrawSince(mark: number): void {
    for (const [text, id] of this.#told) if (id > mark) this.#told.delete(text);
    this.remove(({ id }) => id > mark);
  }

  #set(list: readonly Notice[]): void {
    this.list = list;
    this.#onChange();
  }
}

export function causeOf(error: unknown): Message {
  if (error instanceof TacticianError) return error.detail;
  console.error(error);
  return message("Table.unexpected", { error: error instanceof Error ? error.message : String(error) });
}
