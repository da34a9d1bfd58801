import type { SystemToken } from "../../dnd5e/perform/documents.js";
import { Journal } from "../../dnd5e/perform/journal.js";
import { type Message, message } from "../../engine/message.js";
import { show } from "../display.js";
import { changeLedger, changeRecord, type FightRecord, recordOf, saveRecord } from "../fight-record.js";
import type { Fight } from "../host.js";
import { asOwnWrite } from "./own-writes.js";

const journal = new Journal(() => (canvas.scene?.tokens ?? []) as Iterable<unknown> as Iterable<SystemToken>);

/** The turn, reaction or legendary action that the latest played step belongs to. */
let lastGroup: string | undefined;
let recording = false;
let undidPlayedStep = false;

/**
 * Runs one undoable step. Without a `group` it is upkeep between turns, which is only taken back together with the
 * played step before it.
 */
export async function recorded<Result>(
  fight: Fight,
  group: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!group && !journal.canUndo) return work();
  const groupBefore = lastGroup;
  if (group && group !== lastGroup) journal.beginTurn();
  lastGroup = group ?? lastGroup;
  const before = recordOf(fight);
  let after = before;
  try {
    return await journal.step(() => {
      recording = true;
      onUndo(message("Table.undoLabel.budget"), async () => {
        lastGroup = groupBefore;
        undidPlayedStep ||= !!group;
        await revertRecord(fight, before, after);
        return true;
      });
      return work();
    });
  } finally {
    recording = false;
    after = recordOf(fight);
    show({ canUndo: journal.canUndo });
  }
}

/** Adds to the step under way. `undo` answers whether it could take the change back. */
export function onUndo(label: Message, undo: () => Promise<boolean>): void {
  if (recording) journal.record({ label, undo });
}

/** Returns a sentence on each thing that could not be taken back. */
export async function undo(extent: "step" | "turn"): Promise<Message[]> {
  const kept: Message[] = [];
  undidPlayedStep = false;
  await asOwnWrite(async () => {
    if (extent === "turn") return void kept.push(...(await journal.undoTurn()));
    while (journal.canUndo && !undidPlayedStep) kept.push(...(await journal.undoStep()));
  });
  show({ canUndo: journal.canUndo });
  return kept;
}

export function clearHistory(): void {
  journal.clear();
  lastGroup = undefined;
  show({ canUndo: false });
}

/** Takes back what changed between two records, and keeps what has been noted since. */
async function revertRecord(fight: Fight, before: FightRecord, after: FightRecord): Promise<void> {
  for (const [id, { reactionUsed, marks }] of Object.entries(after.ledgers)) {
    const was = before.ledgers[id] ?? {};
    if (reactionUsed !== was.reactionUsed) changeLedger(fight, id, { reactionUsed: was.reactionUsed });
    if (marks !== was.marks) changeLedger(fight, id, { marks: was.marks });
  }
  const { round, begun, started, budgets } = before;
  changeRecord(fight, { round, begun, started, ...(budgets !== after.budgets && { budgets }) });
  await saveRecord(fight);
}
