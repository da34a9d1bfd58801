import * as v from "valibot";
import { type Message, message } from "../../engine/message.js";
import type { TurnBudget } from "../../engine/model/turn.js";
import type { Fight } from "../host/host.js";
import { type FightRecord, RecordSchema, type Ledger } from "./record-schema.js";
import { isNewer, readFlag, writeFlag } from "../host/flags.js";
import { keepWhole, wholeRecordOf, withoutSecrets } from "./record-secrets.js";
import { valueAt } from "../../dnd5e/read/fields.js";

const RECORD_VERSION = 1;
/** Enough to go back a few turns and find them as they were left. */
const KEPT_BUDGETS = 8;

const EMPTY_RECORD: FightRecord = { round: 0, begun: [], started: false, budgets: [], ledgers: {} };

// JSON text, because Foundry would merge an object with the one before and split its UUID keys at the dots.
const JsonSchema = v.pipe(v.string(), v.parseJson(), RecordSchema);
const FlagSchema = v.object({ version: v.literal(RECORD_VERSION), json: JsonSchema });

interface KnownRecord {
  record: FightRecord;
  /** The flag as this client last read or wrote it. */
  known: string;
  /** Why the flag cannot be read. It is then left alone, and the record is kept in memory only. */
  readonly problem?: Message;
  /** What this client last saved, with its secrets and without. */
  saved?: string;
  saving?: Promise<unknown>;
}

const entries = new WeakMap<Fight, KnownRecord>();

function textOf(flag: unknown): string {
  return JSON.stringify([flag == null, ...["version", "json", "stamp"].map((field) => valueAt(flag, field))]);
}

function entryOf(fight: Fight): KnownRecord {
  let entry = entries.get(fight);
  if (!entry) {
    const flag = readFlag(fight, "record");
    const stored = v.safeParse(FlagSchema, flag);
    const problem = message(isNewer(flag, RECORD_VERSION) ? "Table.flags.newerRecord" : "Table.flags.damagedRecord");
    const whole = v.safeParse(JsonSchema, wholeRecordOf(fight));
    entry = stored.success
      ? { record: whole.success ? whole.output : stored.output.json, known: textOf(flag) }
      : { record: EMPTY_RECORD, known: textOf(flag), ...(flag != null && { problem }) };
    entries.set(fight, entry);
  }
  return entry;
}

/** What a fight needs beyond its documents. It is kept in a flag, so that a reload or another GM finds it. */
export function recordOf(fight: Fight): FightRecord {
  return entryOf(fight).record;
}

export function recordProblem(fight: Fight): Message | undefined {
  return entryOf(fight).problem;
}

/** In memory only, until the next `saveRecord`. */
export function changeRecord(fight: Fight, change: Partial<FightRecord>): void {
  const entry = entryOf(fight);
  entry.record = { ...entry.record, ...change };
}

export function changeLedger(fight: Fight, id: string, change: Ledger): void {
  const { ledgers } = recordOf(fight);
  changeRecord(fight, { ledgers: { ...ledgers, [id]: { ...ledgers[id], ...change } } });
}

export function budgetLeft(fight: Fight, turn: string): TurnBudget | undefined {
  return recordOf(fight).budgets.find((budget) => budget.turn === turn)?.left;
}

export function changeBudget(fight: Fight, turn: string, left: TurnBudget): void {
  const others = recordOf(fight).budgets.filter((budget) => budget.turn !== turn);
  changeRecord(fight, { budgets: [...others, { turn, left }].slice(-KEPT_BUDGETS) });
}

/** The answer to the first deed that waits has come to this part, and a reload is not to repeat what came before. */
export function notePart(fight: Fight, part: string): void {
  const [first, ...rest] = recordOf(fight).waiting ?? [];
  if (first) changeRecord(fight, { waiting: [{ ...first, part }, ...rest] });
}

/** One write at a time, or the echo of one would be taken for someone else's change to the next. */
export function saveRecord(fight: Fight): Promise<void> {
  const entry = entryOf(fight);
  const save = async (): Promise<void> => {
    const [whole, json] = [JSON.stringify(entry.record), withoutSecrets(fight, entry.record)];
    if (entry.problem || entry !== entries.get(fight) || entry.saved === whole + json) return;
    const flag = { version: RECORD_VERSION, json, stamp: json === whole ? null : await keepWhole(whole) };
    entry.known = textOf(flag);
    try {
      if (entry.known !== textOf(readFlag(fight, "record"))) await writeFlag(fight, "record", flag);
      entry.saved = whole + json;
    } finally {
      entry.known = textOf(readFlag(fight, "record"));
    }
  };
  const saved = entry.saving?.then(save) ?? save();
  entry.saving = saved.catch(() => undefined);
  return saved;
}

/** The combat has been updated. If someone else has written the flag, it is read again. */
export function noteRecordChange(fight: Fight): void {
  if (entries.get(fight)?.known !== textOf(readFlag(fight, "record"))) entries.delete(fight);
}

/** Drops what this client has not saved, since another has run the fight in the meantime. */
export function forgetRecord(fight: Fight): void {
  entries.delete(fight);
}
