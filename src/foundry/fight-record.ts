import * as v from "valibot";
import type { Combatant } from "../engine/rules/state.js";
import type { TurnBudget } from "../engine/rules/turn.js";
import { readFlag, writeFlag } from "./flags.js";
import type { Fight } from "./host.js";

const RECORD_VERSION = 1;
/** Enough to go back a few turns and find them as they were left. */
const KEPT_BUDGETS = 8;

export type Ledger = Partial<Pick<Combatant, "reactionUsed" | "marks" | "lastSeenAt">>;

/** What a fight needs beyond its documents. It is kept in a flag, so that a reload or another GM finds it. */
export interface FightRecord {
  /** The latest round that has begun. */
  readonly round: number;
  /** The combatants whose turns have begun in that round, in order. */
  readonly begun: readonly string[];
  /** Whether the rules for the start of the latest of these turns have run. */
  readonly started: boolean;
  /** What is left of the latest turns in which something was done. */
  readonly budgets: readonly { readonly turn: string; readonly left: TurnBudget }[];
  /** By token UUID. */
  readonly ledgers: Readonly<Record<string, Ledger>>;
}

export const EMPTY_RECORD: FightRecord = { round: 0, begun: [], started: false, budgets: [], ledgers: {} };

// JSON text, because Foundry would merge an object with the one before and split its UUID keys at the dots.
const FlagSchema = v.object({
  version: v.literal(RECORD_VERSION),
  json: v.pipe(
    v.string(),
    v.parseJson(),
    v.object({
      round: v.number(),
      begun: v.array(v.string()),
      started: v.boolean(),
      budgets: v.array(v.object({ turn: v.string(), left: v.custom<TurnBudget>(isObject) })),
      ledgers: v.record(v.string(), v.custom<Ledger>(isObject)),
    }),
  ),
});

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

const records = new WeakMap<Fight, FightRecord>();

export function recordOf(fight: Fight): FightRecord {
  let record = records.get(fight);
  if (!record) {
    const stored = v.safeParse(FlagSchema, readFlag(fight, "record"));
    record = stored.success ? stored.output.json : EMPTY_RECORD;
    records.set(fight, record);
  }
  return record;
}

/** In memory only, until the next `saveRecord`. */
export function changeRecord(fight: Fight, change: Partial<FightRecord>): void {
  records.set(fight, { ...recordOf(fight), ...change });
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

export async function saveRecord(fight: Fight): Promise<void> {
  const json = JSON.stringify(recordOf(fight));
  const stored = readFlag(fight, "record") as { json?: unknown } | undefined;
  if (stored?.json !== json) await writeFlag(fight, "record", { version: RECORD_VERSION, json });
}

/** Another client has written the flag. */
export function forgetRecord(fight: Fight): void {
  records.delete(fight);
}
