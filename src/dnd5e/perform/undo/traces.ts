/** What a step leaves outside the actors' own numbers and effects: chat messages, and documents that others make. */
import { message, type Message } from "../../../engine/message.js";
import type { Causation } from "./actor-watch.js";
import { valueAt, type HostDocument, type HostMessage } from "../documents.js";
import { isOwnMessage, readMessage } from "../messages.js";
import { exists, remove } from "../writes.js";
import { zoneDrawnBy } from "../area-template.js";

/** What spells and macros put on the table. */
const WATCHED = "Item ActiveEffect Actor Token MeasuredTemplate Region AmbientLight Tile Wall".split(" ");

export class Traces {
  readonly #messages: HostMessage[] = [];
  /** By UUID, with whether each existed before the step. */
  readonly #documents = new Map<string, { readonly document: HostDocument; readonly existed: boolean }>();
  readonly #caused: Causation;

  constructor(caused: Causation) {
    this.#caused = caused;
  }

  get isEmpty(): boolean {
    return this.#messages.length + this.#documents.size === 0;
  }

  /** For as long as the step runs. */
  get listeners(): Record<string, (...args: never[]) => void> {
    const note = (existed: boolean) => (document: HostDocument, _options: object, userId: string) => {
      // An actor's own effects are in its snapshot, and the picture of a zone follows its effect.
      const isCovered =
        document.documentName === "ActiveEffect" && valueAt(document, "parent.documentName") === "Actor";
      if (isCovered || zoneDrawnBy(document) || this.#documents.has(document.uuid) || !this.#caused(userId)) return;
      this.#documents.set(document.uuid, { document, existed });
    };
    return {
      ...Object.fromEntries(
        WATCHED.flatMap(
          (type) =>
            [
              [`create${type}`, note(false)],
              [`delete${type}`, note(true)],
            ] as const,
        ),
      ),
      createChatMessage: (posted: HostMessage, _options: object, userId: string) =>
        this.#caused(userId) && this.#messages.push(posted),
    };
  }

  /**
   * Deletes the module's own messages and documents, and says what remains. A hook does not tell another module's work from that of
   * a person at the same moment, so nothing else is deleted.
   */
  async clearAway(): Promise<Message[]> {
    const left: Message[] = [];
    for (const posted of this.#messages.filter(exists)) {
      if (isOwnMessage(posted)) await remove(posted).catch(() => undefined);
      // The card's refund button would give back what undo already has.
      else if (valueAt(posted.system, "deltas")) await posted.update({ "system.deltas": null }).catch(() => undefined);
      if (exists(posted) && (posted.rolls.length > 0 || readMessage(posted))) left.push(message("Undo.messagesStay"));
    }
    for (const { document, existed } of this.#documents.values()) {
      if (!existed && isOwnMessage(document as HostMessage) && exists(document))
        await remove(document).catch(() => undefined);
      const what = document.name || document.documentName;
      if (exists(document) !== existed) left.push(message(existed ? "Undo.staysDeleted" : "Undo.stays", { what }));
    }
    return left;
  }
}
