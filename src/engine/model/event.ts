import type { Impact } from "./ability.js";
import type { Action } from "./action.js";

/** Each event, and whom it is about: the creature that does it, or those to whom it is done. */
export const EVENT_SUBJECTS = {
  "turn-start": "by",
  "turn-end": "by",
  "move-end": "by",
  "leaves-reach": "by",
  /** With each cell of a move, and after each other step. A trigger's `within` is the range. */
  "comes-in-range": "by",
  "spell-cast": "by",
  /** Before an attack roll. */
  targeted: "targets",
  /** After an attack roll that hits, and before its damage. */
  attacked: "targets",
  /** After a hit and all that it brings. */
  struck: "targets",
  missed: "targets",
  /** Also a failed ability check. */
  "failed-save": "targets",
  /** What lessens the damage comes before it, and everything else after. */
  damaged: "targets",
  /** After damage, even if the creature is immune to it. */
  exposed: "targets",
  /** Damage has brought it to 0 HP, and it is about to fall. */
  dropping: "targets",
  death: "targets",
} as const;
export type EventName = keyof typeof EVENT_SUBJECTS;
export const EVENTS = Object.keys(EVENT_SUBJECTS) as EventName[];

export interface TriggerEvent {
  readonly event: EventName;
  /** The cause: the creature that moves, attacks, deals the damage or casts. Without one, the creature that it is about. */
  readonly by: string;
  readonly action?: Action;
  readonly targets: readonly string[];
  /** What a failed save brings. */
  readonly impact?: Impact;
  /** The attack roll or save, and the AC or DC that it must reach. */
  readonly total?: number;
  readonly ac?: number;
  readonly critical?: boolean;
  /** The damage taken, and its types. */
  readonly amount?: number;
  readonly damageTypes?: readonly string[];
}

/** What the abilities that answered one event did to it. */
export interface Answers {
  /** The reactions among them. */
  readonly taken: readonly { readonly id: string; readonly action: Action }[];
  readonly acBonus: number;
  readonly disadvantage: boolean;
  readonly damageFactor: number;
  readonly damageReduction: number;
  /** Damage types of which nothing is taken. */
  readonly stopped: readonly string[];
  readonly negated: boolean;
  /** A negated spell leaves its caster the slot. */
  readonly refunds?: boolean;
  /** The creature that is attacked instead. */
  readonly redirectedTo?: string;
}

export const NO_ANSWERS: Answers = {
  taken: [],
  acBonus: 0,
  disadvantage: false,
  damageFactor: 1,
  damageReduction: 0,
  stopped: [],
  negated: false,
};

export function stopsDamage({ negated, stopped }: Answers, type: string): boolean {
  return negated || stopped.includes(type) || stopped.includes("ALL");
}
