import type { SystemToken } from "../../dnd5e/perform/documents.js";
import { Journal, type JournalEntry, withoutRepeats } from "../../dnd5e/perform/undo/journal.js";
import type { Message } from "../../engine/message.js";
import { changeLedger, changeRecord, recordOf, saveRecord } from "./record.js";
import { sceneOf } from "./read-fight.js";
import type { Fight } from "../host/host.js";
import type { Notices } from "../notices.js";
import type { FightRecord } from "./record-schema.js";
import type { Authorship } from "./authorship.js";
import { systemToken } from "../host/documents.js";

const TURNS_KEPT = 10;

export type UndoExtent = "step" | "turn";

/** Something that the GM can take back by itself. */
export interface Played {
  /** The turn, reaction or legendary action that it belongs to. */
  readonly group: string;
  /** What is taken back with each extent. */
  readonly names: Readonly<Record<UndoExtent, Message>>;
  /** The creature that the names tell of. */
  readonly id?: string;
  /** Most answers to what a person did change nothing, and are then no step. */
  readonly onlyIfChanged?: boolean;
}

interface Undoable {
  /** Missing for upkeep between turns, which is only taken back together with the played step before it. */
  readonly played?: Played;
  readonly journal: Journal;
  readonly before: FightRecord;
  readonly after: FightRecord;
  readonly noticesBefore: number;
}

/** What the module has done in one fight, to be taken back last first. */
export class History {
  readonly #fight: Fight;
  readonly #authorship: Authorship;
  readonly #notices: Notices;
  #steps: Undoable[] = [];
  #open: Journal | undefined;

  constructor(fight: Fight, authorship: Authorship, notices: Notices) {
    this.#fight = fight;
    this.#authorship = authorship;
    this.#notices = notices;
  }

  /** What the next undo would take back. */
  get latest(): Played | undefined {
    return this.#steps.findLast(({ played }) => played)?.played;
  }

  has(group: string): boolean {
    return this.#steps.some(({ played }) => played?.group === group);
  }

  /** Runs one undoable step, and keeps it even if it fails halfway. */
  async record<Result>(played: Played | undefined, work: () => Promise<Result>): Promise<Result> {
    if (!played && !this.latest) return work();
    const fight = this.#fight;
    const tokens = (): Iterable<SystemToken> => sceneOf(fight)?.tokens.contents.map(systemToken) ?? [];
    const journal = (this.#open = new Journal(tokens, (...change) => this.#authorship.caused(...change)));
    const [before, noticesBefore] = [recordOf(fight), this.#notices.mark];
    try {
      return await journal.step(work);
    } finally {
      this.#authorship.rest();
      const after = recordOf(fight);
      const matters = !played?.onlyIfChanged || journal.canUndo || ledgerChanges(before, after).length > 0;
      if (this.#open && matters) this.#keep({ played, journal, before, after, noticesBefore });
      this.#open = undefined;
    }
  }

  /** Adds to the step under way. `undo` answers whether it could take the change back. */
  onUndo(label: Message, undo: () => Promise<boolean>, order?: Pick<JournalEntry, "first">): void {
    this.#open?.record({ label, undo, ...order });
  }

  /** Returns a sentence on each thing that could not be taken back. */
  undo(extent: UndoExtent): Promise<Message[]> {
    const { latest } = this;
    const first = this.#steps.findLastIndex(({ played }) =>
      extent === "step" ? played === latest : played && played.group !== latest?.group,
    );
    const from = this.#steps.findIndex(({ played }, index) => played && index >= first + (extent === "step" ? 0 : 1));
    const undone = latest ? this.#steps.splice(from).reverse() : [];
    return this.#authorship.write("anyone", async () => {
      const kept: Message[] = [];
      for (const { journal, before, after, noticesBefore } of undone) {
        this.#notices.withdrawSince(noticesBefore);
        kept.push(...(await journal.undoStep()));
        revertRecord(this.#fight, before, after);
      }
      await saveRecord(this.#fight);
      return withoutRepeats(kept);
    });
  }

  /** A step that is under way is dropped too. */
  clear(): void {
    this.#steps = [];
    this.#open = undefined;
  }

  #keep(step: Undoable): void {
    const steps = [...this.#steps, step];
    const oldest = [...new Set(steps.flatMap(({ played }) => played?.group ?? []))].at(-TURNS_KEPT);
    this.#steps = steps.slice(oldest ? steps.findIndex(({ played }) => played?.group === oldest) : 0);
  }
}

/** Each ledger field that differs, with its earlier value. Sightings are left out: they follow from the table. */
function ledgerChanges(before: FightRecord, after: FightRecord): [id: string, earlier: object][] {
  return Object.entries(after.ledgers).flatMap(([id, ledger]) =>
    (["reactionUsed", "marks"] as const)
      .filter((field) => ledger[field] !== before.ledgers[id]?.[field])
      .map((field): [string, object] => [id, { [field]: before.ledgers[id]?.[field] }]),
  );
}

/** Takes back what changed between two records, and keeps what has been noted since. */
function revertRecord(fight: Fight, before: FightRecord, after: FightRecord): void {
  for (const [id, earlier] of ledgerChanges(before, after)) changeLedger(fight, id, earlier);
  const { round, begun, started, budgets } = before;
  changeRecord(fight, { round, begun, started, ...(budgets !== after.budgets && { budgets }) });
}
