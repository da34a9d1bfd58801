/** The shape of a fight's record. Anyone with a macro can write the flag, so all that is relied on is checked. */
import * as v from "valibot";
import type { TurnBudget } from "../../engine/model/turn.js";
import type { Combatant } from "../../engine/model/state.js";
import type { Resumable, Log, Waiting } from "./under-way.js";

export type Ledger = Partial<Pick<Combatant, "reactionUsed" | "marks" | "lastSeenAt">>;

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
  /** What is being carried out, and how far it has come. */
  readonly underWay?: {
    readonly work: Resumable;
    readonly log: Log;
    /** A card after this one that does not wait was posted while no client ran the fight. */
    readonly lastCardId?: string;
  };
  /** What people have done and is not yet answered, in order. */
  readonly waiting?: readonly Waiting[];
  /** A loss of hit points names no attacker, so the blame goes to the latest card of the turn `key`. */
  readonly latestCard?: { readonly key: string; readonly cardId: string; readonly critical: boolean };
}

const texts = v.array(v.string());
const entries = v.array(v.looseObject({}));
const cell = v.object({ x: v.number(), y: v.number(), z: v.number() });

const budget = v.looseObject({
  kind: v.picklist(["turn", "legendary", "lair"]),
  actions: v.number(),
  bonus: v.boolean(),
  feetMoved: v.number(),
  dashes: v.number(),
  extraFeet: v.number(),
  mustApproach: v.boolean(),
  oddDiagonal: v.boolean(),
  disengaged: v.boolean(),
  interacted: v.optional(v.boolean()),
  done: v.array(v.looseObject({ key: v.string(), targets: texts, paid: v.string() })),
  routineLength: v.number(),
  spentMarks: texts,
  runUp: v.optional(cell),
});

const ledger = v.object({
  reactionUsed: v.optional(v.boolean()),
  marks: v.optional(texts),
  lastSeenAt: v.optional(cell),
});

/** The rest of it is checked by playing it back, which gives up with a message at the first thing that does not fit. */
const underWay = v.object({
  lastCardId: v.optional(v.string()),
  work: v.looseObject({ kind: v.string(), id: v.string() }),
  log: v.object({ calls: entries, earlier: entries, latest: entries }),
});

export const RecordSchema = v.object({
  round: v.number(),
  begun: texts,
  started: v.boolean(),
  budgets: v.array(v.object({ turn: v.string(), left: budget })),
  ledgers: v.record(v.string(), ledger),
  underWay: v.optional(underWay),
  waiting: v.optional(entries),
  latestCard: v.optional(v.looseObject({})),
}) as v.GenericSchema as v.GenericSchema<unknown, FightRecord>;
